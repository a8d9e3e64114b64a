package rule

import (
	"cmp"
	"embed"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed pages/*.md
var pages embed.FS

// fileLink matches a link to a file of the repository or to a heading, which leads nowhere from a terminal or from code scanning.
var fileLink = regexp.MustCompile(`(^|\W)\[([^][]+)\]\((?:\.\./|#|[\w-]+\.md\b)[^)\s]*\)`)

// rules holds a rule for each page, so that adding the page declares the rule.
var rules = sync.OnceValue(func() (all []Rule) {
	files, _ := pages.ReadDir("pages") // The compiler has embedded it.
	for _, file := range files {
		text, _ := pages.ReadFile("pages/" + file.Name())
		head, page, _ := strings.Cut(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n---\n\n")
		r := Rule{Name: Name(strings.TrimSuffix(file.Name(), ".md")), page: fileLink.ReplaceAllString(page, "$1$2")}
		if err := yaml.Unmarshal([]byte(head), &r); err != nil {
			panic(fmt.Sprintf("the head of %s: %v", file.Name(), err))
		}
		all = append(all, r)
	}
	for _, r := range all {
		if i := slices.IndexFunc(all, func(other Rule) bool { return other.Name == r.Replaces }); i >= 0 {
			all[i].replacedBy = r.Name
		}
		if i := slices.IndexFunc(all, func(other Rule) bool { return other.Name == r.Kin }); i >= 0 {
			all[i].Kin = r.Name
		}
	}
	slices.SortFunc(all, func(a, b Rule) int { return cmp.Or(cmp.Compare(a.Family, b.Family), cmp.Compare(a.Name, b.Name)) })
	return all
})

// Page returns the rule's documentation in Markdown: a title, one sentence, then its sections.
// It stands alone: of a link to another file, only the text is left.
func (n Name) Page() string {
	r, _ := Lookup(n)
	return r.page
}

// Summary returns the sentence that says what the rule finds.
func (n Name) Summary() string {
	_, body, _ := strings.Cut(n.Page(), "\n\n")
	sentence, _, _ := strings.Cut(body, "\n\n")
	return strings.Join(strings.Fields(sentence), " ")
}
