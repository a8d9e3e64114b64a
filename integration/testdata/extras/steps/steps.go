package steps

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/greenhouse/marks"
)

func MistNow(h marks.Holder) { marks.At(h, "Dry", metav1.Now()) }

func MistAt(h marks.Holder, at metav1.Time) { marks.At(h, "Dry", at) }

func MistWide(h marks.Holder, c metav1.Condition) { marks.Wide(h, c) }
