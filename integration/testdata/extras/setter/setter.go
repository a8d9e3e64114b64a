// Package setter is two imports away from its users, which facts must bridge under every driver.
package setter

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

type Holder interface {
	GetConditions() []metav1.Condition
	SetConditions([]metav1.Condition)
}

func Alike(a, b metav1.Condition) bool { return a.Status == b.Status && a.Message == b.Message }

func Put(h Holder, c metav1.Condition) {
	list := h.GetConditions()
	for i := range list {
		if list[i].Type == c.Type {
			list[i] = c
			return
		}
	}
	h.SetConditions(append(list, c))
}
