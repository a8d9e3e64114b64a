package load

import (
	"fmt"
	"go/version"
	"slices"
	"strings"

	"example.com/condlint/internal/files"
)

// report adds one Problem for each cause of the lost and crashed packages.
func (r *run) report(j *job, lost []*node) {
	var causes []*node
	for _, n := range lost {
		own := []*node{n}
		if n.lost {
			own = n.causes()
		}
		if n.root && !slices.Contains(own, n) {
			r.unchecked = append(r.unchecked, n.path())
		}
		causes = append(causes, own...)
	}
	// A module that cannot be downloaded gives each of its packages the same error.
	sharing := map[string][]string{}
	var distinct []*node
	for _, n := range causes {
		if n.missing() {
			sharing[n.Error.Err] = append(sharing[n.Error.Err], n.path())
		}
		if !n.missing() || len(sharing[n.Error.Err]) == 1 {
			distinct = append(distinct, n)
		}
	}
	for _, n := range distinct {
		switch {
		case n.missing():
			r.out.problem(r.describeListError(j, n, some(sharing[n.Error.Err])))
		case n.crash != "" && (!n.lost || n.fault == "" && n.Error == nil):
			r.out.problem(fmt.Sprintf("%s was not checked: %s", n.path(), oneLine(n.crash)))
		case n.Error != nil && !n.garbled:
			r.out.problem(r.describeListError(j, n, n.path()))
		default:
			r.out.problem(r.describeFault(j, n))
		}
	}
}

// describeListError names the packages unless go's message does.
func (r *run) describeListError(j *job, n *node, names string) string {
	message := oneLine(r.cfg.shorten(n.Error.Err))
	if pos := n.Error.Pos; pos != "" {
		message = r.cfg.relative(files.Abs(j.dir, pos)) + ": " + message
	}
	if strings.Contains(n.Error.Err, names) || j.typed[names] != "" && n.Dir != "" {
		return message
	}
	return names + ": " + message
}

func (r *run) describeFault(j *job, n *node) string {
	fault := oneLine(r.cfg.shorten(n.fault))
	toolchain, _, _ := strings.Cut(j.toolchain.GOVERSION, " ")
	if lang := version.Lang(toolchain); understood(lang) != lang && (!n.plain || n.garbled) {
		return fmt.Sprintf("%s: %s; if go build accepts it, rebuild condlint, which was built with %s, by running go install with GOTOOLCHAIN=%s",
			n.path(), fault, language, toolchain)
	}
	return fmt.Sprintf("%s does not compile: %s", n.path(), fault)
}

// maxNamed is how many packages one line names.
const maxNamed = 5

func some(names []string) string {
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	if len(names) > maxNamed {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxNamed], ", "), len(names)-maxNamed)
	}
	return strings.Join(names, ", ")
}
