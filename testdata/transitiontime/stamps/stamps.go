package stamps

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// New stamps what it builds, which is right or wrong only by the setter that it reaches.
func New(kind string, status metav1.ConditionStatus, reason string) metav1.Condition {
	return metav1.Condition{Type: kind, Status: status, Reason: reason, LastTransitionTime: metav1.Now()}
}

func SameState(a, b metav1.Condition) bool {
	return a.Status == b.Status && a.Reason == b.Reason && a.Message == b.Message
}

func SameStatus(a, b metav1.Condition) bool { return a.Status == b.Status }

// Put stores whatever time it is given.
func Put(list *[]metav1.Condition, c metav1.Condition) {
	for i := range *list {
		if (*list)[i].Type == c.Type {
			(*list)[i] = c
			return
		}
	}
	*list = append(*list, c)
}
