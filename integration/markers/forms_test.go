package markers

import "strings"

// A form is one way to declare a condition list. What it means is for the real tools to say.
type form struct {
	name string
	// types declares Status, whose list is called conditions in JSON. A tilde stands for a backquote.
	types string
	// fixable is set if -fix must turn a list that is not keyed by type into one that is.
	fixable bool
}

const (
	fixable = true
	left    = false

	pair = "// +listType=map\n// +listMapKey=type\n"
	key  = "// +listMapKey=type\n"
)

// status declares Status with a list of the given type under the given comments.
func status(above, listType string) string {
	return "type Status struct {\n" + above + "Conditions " + listType + " ~json:\"conditions,omitempty\"~\n}\n"
}

func standard(above string) string { return status(above, "[]metav1.Condition") }

// own declares an element type whose key has the given comments and JSON tag.
func own(above, tag string) string {
	return "type Own struct {\n" + above + "Type string ~json:\"" + tag + "\"~\n" +
		"Status string ~json:\"status\"~\nReason string ~json:\"reason\"~\n}\n\n"
}

func named(above string) string { return above + "type List []metav1.Condition\n\n" }

var keyedOwn = status(pair, "[]Own")

// crdForms are judged by controller-gen and the API server's validation.
var crdForms = []form{
	{"bare", standard(""), fixable},
	{"usual", standard(pair), left},
	{"crlf", strings.ReplaceAll(standard("// Conditions.\n"+key), "\n", "\r\n"), fixable},
	{"tight", standard("//+listType=map\n//+listMapKey=type\n"), left},
	{"tab", standard("//\t+listType=map\n" + key), left},
	{"belowrule", standard("// Conditions.\n// ---\n" + pair), left},
	{"quoted", standard("// +listType=\"map\"\n// +listMapKey=~type~\n"), left},
	{"spaceafter", standard("// +listType= map\n" + key), left},
	{"colonequals", standard("// +listType:=map\n" + key), left},
	{"prefixed", standard("// +k8s:listType=map\n// +k8s:listMapKey=type\n"), left},
	{"gated", standard("// +k8s:alpha(since: \"1.37\")=+k8s:listType=map\n"), fixable},

	{"detached", standard(pair + "\n\n// Conditions.\n"), left},
	{"distant", standard(pair + "\n// A remark.\n\n// Conditions.\n"), fixable},
	{"underfield", standard("Count int ~json:\"count\"~\n" + pair + "\n"), left},
	{"opening", strings.Replace(standard(key), "{\n", "{ // +listType=map\n", 1), left},
	{"trailing", strings.Replace(standard(""), "~\n", "~ // +listType=map\n", 1), fixable},
	{"preceding", standard("Count int ~json:\"count\"~ // +listType=map\n"), fixable},
	{"below", strings.Replace(standard(""), "~\n", "~\n"+pair, 1), fixable},
	{"block", standard("/* +listType=map */\n/* +listMapKey=type */\n"), fixable},
	{"longblock", standard("/*\n\t+listType=map\n\t+listMapKey=type\n*/\n"), fixable},
	{"intag", strings.Replace(standard(""), "\"~", "\" listType:\"map\"~", 1), fixable},
	{"oneline", "type Status struct{ Conditions []metav1.Condition ~json:\"conditions\"~ }\n", fixable},
	{"onholder", pair + standard(""), fixable},
	{"onelement", pair + own("", "type") + status("", "[]Own"), left},

	{"lowercase", standard("// +listtype=map\n// +listmapkey=type\n"), fixable},
	{"colon", standard("// +listType:map\n"), fixable},
	{"spaced", standard("// +listType = map\n"), fixable},
	{"spacedsign", standard("// + listType=map\n"), fixable},
	{"slashes", standard("/// +listType=map\n"), fixable},
	{"signless", standard("// listType=map\n"), fixable},
	{"kubebuilder", standard("// +kubebuilder:listType=map\n"), fixable},
	{"plural", standard("// +listType=map\n// +listMapKeys=type\n"), fixable},
	{"capitalvalue", standard("// +listType=Map\n" + key), fixable},
	{"remark", standard("// +listType=map // why\n" + key), fixable},
	{"keyremark", standard("// +listType=map\n// +listMapKey=type // why\n"), fixable},
	{"joined", standard("// +listType=map +listMapKey=type\n"), fixable},

	{"nokey", standard("// +listType=map\n"), fixable},
	{"notype", standard(key), fixable},
	{"twice", standard(pair + pair), left},
	{"atomic", standard("// +listType=atomic\n"), left},
	{"misspeltatomic", standard("// +listtype=atomic\n"), left},
	{"set", standard("// +listType=set\n"), left},
	{"atomiclast", standard(pair + "// +listType=atomic\n"), left},
	{"maplast", standard("// +listType=atomic\n" + pair), left},
	{"capitalkey", standard("// +listType=map\n// +listMapKey=Type\n"), fixable},
	{"otherkey", standard("// +listType=map\n// +listMapKey=reason\n"), left},
	{"composite", standard(pair + "// +listMapKey=reason\n"), left},
	{"comma", standard("// +listType=map\n// +listMapKey=type,reason\n"), left},

	{"pointers", status("", "[]*metav1.Condition"), fixable},
	{"pointer", status("", "*[]metav1.Condition"), fixable},
	{"embedded", "type Own struct {\nmetav1.Condition ~json:\",inline\"~\n}\n\n" + status("", "[]Own"), left},
	{"wrapped", "type Own struct {\nmetav1.Condition ~json:\"condition\"~\n}\n\n" + keyedOwn, left},
	{"elementalias", "type Own = metav1.Condition\n\n" + status("", "[]Own"), fixable},
	{"pod", status("", "[]corev1.PodCondition"), left},
	{"deployment", status(pair, "[]appsv1.DeploymentCondition"), left},
	{"deploymentbare", status("", "[]appsv1.DeploymentCondition"), left},

	{"ownbare", own("", "type") + status("", "[]Own"), left},
	{"omitempty", own("", "type,omitempty") + keyedOwn, left},
	{"omitemptybare", own("", "type,omitempty") + status("", "[]Own"), left},
	{"omitzero", own("", "type,omitzero") + keyedOwn, left},
	{"optional", own("// +optional\n// +required\n", "type") + keyedOwn, left},
	{"k8soptional", own("// +k8s:optional\n", "type") + keyedOwn, left},
	{"nullable", own("// +nullable\n", "type") + keyedOwn, left},
	{"renamed", own("", "kind") + keyedOwn, left},
	{"required", own("// +required\n", "type,omitempty") + status("", "[]Own"), left},
	{"insisted", own("// +optional\n// +kubebuilder:validation:Required\n", "type") + keyedOwn, left},
	{"kubebuilderdefault", own("// +kubebuilder:default=Ready\n", "type,omitempty") + keyedOwn, left},
	{"plaindefault", own("// +default=\"Ready\"\n", "type,omitempty") + keyedOwn, left},
	{"refdefault", "const Ready = \"Ready\"\n\n" + own("// +default=ref(Ready)\n", "type,omitempty") + keyedOwn, left},
	{"optionalpackage", "// +kubebuilder:validation:Optional\n\n" + own("", "type") + keyedOwn, left},
	{"optionalpackagestandard", "// +kubebuilder:validation:Optional\n\n" + standard(""), fixable},

	{"namedbare", named("") + status("", "List"), fixable},
	{"namedpointer", named("") + status("", "*List"), fixable},
	{"namedtype", named(pair) + status("", "List"), left},
	{"nameddetached", named(pair+"\n// List.\n") + status("", "List"), left},
	{"namedfield", named("") + status(pair, "List"), left},
	{"namedouter", named(pair) + "type Outer List\n\n" + status("", "Outer"), left},
	{"namedalias", named(pair) + "type Alias = List\n\n" + status("", "Alias"), left},
	{"namedonalias", named("") + pair + "type Alias = List\n\n" + status("", "Alias"), fixable},
	{"namednokey", named("// +listType=map\n") + status("", "List"), fixable},
	{"namedmisspelt", named("// +listtype=map\n"+key) + status("", "List"), fixable},
	{"namedsplit", named("// +listType=map\n") + status(key, "List"), fixable},
	{"namedhalf", named("") + status("// +listType=map\n", "List"), fixable},
	{"namedfieldmisspelt", named("") + status("// +listtype=map\n", "List"), fixable},
	{"namedderived", named("") + "type Outer List\n\n" + status("", "Outer"), left},
	{"namedatomic", named("// +listType=atomic\n") + status("", "List"), left},
	{"namedoveratomic", named("// +listType=atomic\n") + status(pair, "List"), left},
	{"namedkeyleft", named(pair) + status("// +listType=atomic\n", "List"), left},
	{"importedbare", status("", "lists.Plain"), left},
	{"importedkeyed", status("", "lists.Keyed"), left},
	{"importednokey", status("", "lists.Keyless"), left},
}

const importedLists = `package lists

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

type Plain []metav1.Condition

// +listType=map
// +listMapKey=type
type Keyed []metav1.Condition

// +listType=map
type Keyless []metav1.Condition
`

func builtIn(above string) string { return own("", "type") + status(above, "[]Own") }

// builtInForms are judged by openapi-gen.
var builtInForms = []form{
	{"bare", builtIn(""), fixable},
	{"usual", builtIn(pair), left},
	{"tight", builtIn("//+listType=map\n//+listMapKey=type\n"), left},
	{"tab", builtIn("//\t+listType=map\n" + key), fixable},
	{"detached", builtIn(pair + "\n// Conditions.\n"), fixable},
	{"block", builtIn("/* +listType=map */\n" + key), left},
	{"longblock", builtIn("/*\n\t+listType=map\n\t+listMapKey=type\n*/\n"), fixable},
	{"preceding", builtIn("Count int ~json:\"count\"~ // +listType=atomic\n"), left},
	{"colonequals", builtIn("// +listType:=map\n" + key), fixable},
	{"backquoted", builtIn("// +listType=~map~\n" + key), fixable},
	{"remark", builtIn("// +listType=map // why\n" + key), fixable},
	{"prefixedtoo", builtIn(pair + "// +k8s:listType=map\n// +k8s:listMapKey=type\n"), left},
	{"optionalkey", own("// +optional\n", "type") + status("", "[]Own"), fixable},
	{"namedtype", own("", "type") + pair + "type List []Own\n\n" + status("", "List"), fixable},
	{"markeronly", builtIn("// +patchStrategy=merge\n// +patchMergeKey=type\n"), fixable},
}
