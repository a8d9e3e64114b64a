package reconcile_test

import (
	"fmt"
	"strings"
)

// kit is what the generated passes work on. A Studio has three lists: its own, one in a record and one in a map.
const kit = `
type Studio struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	Status StudioStatus 'json:"status"'
}
type StudioStatus struct {
	Conditions []metav1.Condition 'json:"conditions"'
	Shelves    []Shelf            'json:"shelves"'
	Rooms      map[string]*Room   'json:"rooms"'
}
type Shelf struct {
	Name       string             'json:"name"'
	Conditions []metav1.Condition 'json:"conditions"'
}
type Room struct {
	Conditions []metav1.Condition 'json:"conditions"'
}
func (s *Studio) DeepCopyObject() runtime.Object { return s.DeepCopy() }
func (s *Studio) DeepCopy() *Studio {
	out := &Studio{ObjectMeta: s.ObjectMeta, Status: StudioStatus{Conditions: slices.Clone(s.Status.Conditions), Rooms: map[string]*Room{}}}
	for _, shelf := range s.Status.Shelves {
		out.Status.Shelves = append(out.Status.Shelves, Shelf{shelf.Name, slices.Clone(shelf.Conditions)})
	}
	for name, room := range s.Status.Rooms {
		out.Status.Rooms[name] = &Room{slices.Clone(room.Conditions)}
	}
	return out
}
func ShelfOf(s *Studio, name string) *Shelf {
	for i := range s.Status.Shelves {
		if s.Status.Shelves[i].Name == name { return &s.Status.Shelves[i] }
	}
	return nil
}

type Studios interface {
	Get(string, metav1.GetOptions) (*Studio, error)
	UpdateStatus(*Studio, metav1.UpdateOptions) (*Studio, error)
}
type Lister interface {
	List(labels.Selector) ([]*Studio, error)
	Get(name string) (*Studio, error)
}
type World struct {
	Studios Studios
	Lister  Lister
	Other   *Studio
	Hot     bool
	Message string
	Flag    func(int) bool
	Step    func(int) error
	Funcs   Funcs
	Methods Methods
}
func Mark(s *Studio, kind string, status metav1.ConditionStatus, reason string) {
	meta.SetStatusCondition(&s.Status.Conditions, metav1.Condition{Type: kind, Status: status, Reason: reason})
}
`

// helpers are sound. A pass reaches one directly, or in a way that is not followed.
var helpers = []struct{ name, params, result, body string }{
	{"Set", "list *[]metav1.Condition, c metav1.Condition", "", "meta.SetStatusCondition(list, c)"},
	{"Find", "list []metav1.Condition, kind string", "*metav1.Condition", "return meta.FindStatusCondition(list, kind)"},
	{"Lacks", "list []metav1.Condition, kind string", "bool", "return meta.FindStatusCondition(list, kind) == nil"},
	{"Flipped", "old metav1.Condition, c metav1.Condition", "bool", "return old.Status != c.Status"},
	{"Since", "list []metav1.Condition, c metav1.Condition", "metav1.Time",
		"if old := meta.FindStatusCondition(list, c.Type); old != nil && old.Status == c.Status {\nreturn old.LastTransitionTime\n}\nreturn metav1.Now()"},
	{"Restore", "list []metav1.Condition, before []metav1.Condition", "",
		"for i := range list {\nif old := meta.FindStatusCondition(before, list[i].Type); old != nil && old.Status == list[i].Status {\nlist[i].LastTransitionTime = old.LastTransitionTime\n}\n}"},
	{"Private", "s *Studio", "*Studio", "return s.DeepCopy()"},
	{"Detach", "s *Studio", "", "s.Status = s.DeepCopy().Status"},
	{"Save", "studios Studios, s *Studio", "error", "_, err := studios.UpdateStatus(s, metav1.UpdateOptions{})\nreturn err"},
}

// kitSource adds each helper to the kit: as a function, a recursive function, a field of Funcs and a method of Methods.
// The last two are given their bodies by the harness, where the analysis does not look.
func kitSource() (source, bindings string) {
	var funcs, fields, methods, values, bodies strings.Builder
	for _, h := range helpers {
		var names []string
		for param := range strings.SplitSeq(h.params, ", ") {
			names = append(names, strings.Fields(param)[0])
		}
		args, signature, forward := strings.Join(names, ", "), "("+h.params+") "+h.result, "return "
		if h.result == "" {
			forward = ""
		}
		fmt.Fprintf(&funcs, "func %s%s {\n%s\n}\n", h.name, signature, h.body)
		fmt.Fprintf(&funcs, "func Deep%[1]s(depth int, %[2]s) %[3]s {\nif depth > 0 {\n%[4]sDeep%[1]s(depth-1, %[5]s)\n} else {\n%[4]s%[1]s(%[5]s)\n}\n}\n", h.name, h.params, h.result, forward, args)
		fmt.Fprintf(&fields, "%s func%s\n", h.name, signature)
		fmt.Fprintf(&methods, "%s%s\n", h.name, signature)
		fmt.Fprintf(&values, "%[1]s: kit.%[1]s,\n", h.name)
		fmt.Fprintf(&bodies, "func (methods) %[1]s%[2]s { %[3]skit.%[1]s(%[4]s) }\n", h.name, strings.ReplaceAll(signature, "Studio", "kit.Studio"), forward, args)
	}
	source = "import \"k8s.io/apimachinery/pkg/runtime\"\n" + strings.ReplaceAll(kit, "'", "`") + funcs.String() +
		"type Funcs struct {\n" + fields.String() + "}\ntype Methods interface {\n" + methods.String() + "}\n"
	return source, "type methods struct{}\n" + bodies.String() + "var funcs = kit.Funcs{\n" + values.String() + "}\n"
}

// harness runs each pass on a Studio whose Ready conditions are True, and prints the harms that any input showed.
const harness = `
var past = metav1.NewTime(time.Unix(1e9, 0))

func studio() *kit.Studio {
	list := func() (list []metav1.Condition) {
		for _, kind := range []string{"Zone1", "Ready", "Zone2"} {
			list = append(list, metav1.Condition{Type: kind, Status: "True", Reason: "Probed", Message: "same", LastTransitionTime: past})
		}
		return list
	}
	return &kit.Studio{Status: kit.StudioStatus{
		Conditions: list(),
		Shelves:    []kit.Shelf{{Name: "low", Conditions: list()}, {Name: "top", Conditions: list()}},
		Rooms:      map[string]*kit.Room{"north": {Conditions: list()}},
	}}
}

type server struct{ stored *kit.Studio }
func (s *server) Get(string, metav1.GetOptions) (*kit.Studio, error) { return s.stored.DeepCopy(), nil }
func (s *server) UpdateStatus(sent *kit.Studio, _ metav1.UpdateOptions) (*kit.Studio, error) {
	s.stored = sent.DeepCopy()
	return sent.DeepCopy(), nil
}

type lister struct{ cached *kit.Studio }
func (l lister) Get(string) (*kit.Studio, error) { return l.cached, nil }
func (l lister) List(labels.Selector) ([]*kit.Studio, error) { return []*kit.Studio{l.cached}, nil }

func try(pass func(*kit.World) error, hot bool, message string, flags int, harms map[string]bool) {
	s, cached := &server{studio()}, studio()
	err := pass(&kit.World{
		Studios: s, Lister: lister{cached}, Other: studio(), Hot: hot, Message: message, Funcs: funcs, Methods: methods{},
		Flag: func(i int) bool { return flags>>(i%3)&1 == 1 }, Step: func(int) error { return nil },
	})
	if err != nil { panic(err) }
	note := func(harm string, seen bool) { harms[harm] = harms[harm] || seen }
	status, flipped := s.stored.Status, false
	for _, list := range [][]metav1.Condition{status.Conditions, status.Shelves[1].Conditions, status.Rooms["north"].Conditions} {
		c := meta.FindStatusCondition(list, "Ready")
		kept, moved := c.Status == "True", !c.LastTransitionTime.Equal(&past)
		note("ResetAlways", kept && moved && message == "same")
		note("ResetOnMessage", kept && moved && message != "same")
		note("StaleTime", !kept && !moved)
		flipped = flipped || !kept
	}
	note("NotStored", !hot && !flipped)
	note("CacheChanged", !reflect.DeepEqual(cached, studio()))
}

func main() {
	seen := map[string]map[string]bool{}
	for name, pass := range passes {
		seen[name] = map[string]bool{}
		for input := range 32 {
			try(pass, input&1 == 1, []string{"same", "other"}[input>>1&1], input>>2, seen[name])
		}
	}
	json.NewEncoder(os.Stdout).Encode(seen)
}
`

// harms is what running a pass showed.
type harms struct{ ResetAlways, ResetOnMessage, StaleTime, NotStored, CacheChanged bool }
