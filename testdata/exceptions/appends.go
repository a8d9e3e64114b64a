package exceptions

import (
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

type Milestone struct{ Type, Status, Reason string }

type Firing struct {
	// +listType=map
	// +listMapKey=type
	Conditions []Milestone `json:"conditions,omitempty"`
}

func AlreadyTrue(f *Firing) {
	for _, m := range f.Conditions {
		if m.Type == "Complete" && m.Status == "True" {
			return
		}
	}
	f.Conditions = append(f.Conditions, Milestone{Type: "Complete", Status: "True"})
}

func AlreadyFalse(f *Firing) {
	for _, m := range f.Conditions {
		if m.Type == "Healthy" && m.Status == "False" {
			return
		}
	}
	f.Conditions = append(f.Conditions, Milestone{Type: "Healthy", Status: "False"}) // want blind-append
}

type Entry struct{ Type, Status, Reason string }

type Logbook struct {
	Conditions []Entry `json:"conditions,omitempty"`
}

func HistoryList(l *Logbook) {
	l.Conditions = append(l.Conditions, Entry{Type: "Opened", Status: "True"})
}

func KeyedList(f *Firing) {
	f.Conditions = append(f.Conditions, Milestone{Type: "Opened", Status: "True"}) // want blind-append
}

func MergedList(f *Firing, job *batchv1.Job) {
	for _, c := range job.Status.Conditions {
		f.Conditions = append(f.Conditions, Milestone{Type: string(c.Type), Status: string(c.Status)})
	}
}

func OneForEach(f *Firing, job *batchv1.Job) {
	for _, c := range job.Status.Conditions {
		f.Conditions = append(f.Conditions, Milestone{Type: "Job", Status: string(c.Status)}) // want blind-append
	}
}

func withCold(list []metav1.Condition) ([]metav1.Condition, bool) {
	if meta.FindStatusCondition(list, "Cold") != nil {
		return list, false
	}
	return append(list, metav1.Condition{Type: "Cold", Status: "True", Reason: "Idle", LastTransitionTime: metav1.Now()}), true
}

func DryRun(k *api.Kiln) bool {
	_, wouldChange := withCold(k.Status.Conditions)
	return wouldChange
}

func NoResultUsed(k *api.Kiln) {
	withCold(k.Status.Conditions) // want lost-append
}
