package optin

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// The settings declare Check to be a condition, and exclude Timer.
type Check struct {
	Name, State, Note string
	Since             metav1.Time
}

func SetCheckWide(byName map[string]*Check, c Check) {
	if old := byName[c.Name]; old != nil && (old.State != c.State || old.Note != c.Note) {
		old.State, old.Note = c.State, c.Note
		old.Since = metav1.Now() // want `\[reset-on-message\]$`
	}
}

func SetCheckNarrow(byName map[string]*Check, c Check) {
	if old := byName[c.Name]; old != nil && old.State != c.State {
		old.State, old.Note = c.State, c.Note
		old.Since = metav1.Now()
	}
}

type Timer struct {
	Type, Status       string
	LastTransitionTime metav1.Time
}

func Restart(list []Timer, kind string) {
	for i := range list {
		if list[i].Type == kind {
			list[i].LastTransitionTime = metav1.Now()
		}
	}
}
