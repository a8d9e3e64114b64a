package rule

import (
	"embed"
	"strings"
)

//go:embed pages/*.md
var pages embed.FS

// Page returns the rule's documentation in Markdown: a title, one sentence, then its sections.
func (n Name) Page() string {
	page, _ := pages.ReadFile("pages/" + string(n) + ".md") // a test holds that every rule has one
	return strings.ReplaceAll(string(page), "\r\n", "\n")
}

// Summary returns the sentence that says what the rule finds.
func (n Name) Summary() string {
	_, body, _ := strings.Cut(n.Page(), "\n\n")
	sentence, _, _ := strings.Cut(body, "\n\n")
	return strings.Join(strings.Fields(sentence), " ")
}
