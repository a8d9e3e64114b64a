package rule

import (
	"regexp"
	"testing"
)

func TestPagesStandAlone(t *testing.T) {
	code, link := regexp.MustCompile("(?s)```.*?```|`[^`]*`"), regexp.MustCompile(`(?m)(?:\]\(|^\[[^]]+\]: +)(https://)?\S*`)
	for _, r := range All() {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(r.Name.Page(), "code"), -1) {
			if match[1] == "" {
				t.Errorf("%s has the relative link %s", r.Name, match[0])
			}
		}
	}
	for text, want := range map[string]string{
		"see [this](other.md#part), [`that`](../../docs/a.md) and [more](#below)": "see this, `that` and more",
		"[a page](https://example.com/a.md)":                                      "[a page](https://example.com/a.md)",
		"steps[i](page.md)":                                                       "steps[i](page.md)",
	} {
		if got := fileLink.ReplaceAllString(text, "$1$2"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
