package baseline

import (
	"strings"
	"testing"
)

func TestOtherEncodingsAreNamed(t *testing.T) {
	const latin1, utf16 = `{"version":1,"findings":[{"package":"p","rule":"list-type","declaration":"T` + "\xfc" + `r"}]}`, "\xff\xfe{\x00}\x00"
	for _, text := range []string{latin1, utf16} {
		if _, err := parse([]byte(text)); err == nil || !strings.Contains(err.Error(), "UTF-8") {
			t.Errorf("%q: got %v", text, err)
		}
	}
	if entries, err := parse([]byte(strings.Replace(latin1, "\xfc", "ü", 1))); err != nil || entries[0].Declaration != "Tür" {
		t.Errorf("got %v, %v", entries, err)
	}
}
