package wild

import (
	"context"
	"slices"

	certificatesv1 "k8s.io/api/certificates/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

// The API server fills in the time of a certificate request's condition, but not of a node's.
func Approve(request *certificatesv1.CertificateSigningRequest) {
	request.Status.Conditions = append(request.Status.Conditions, certificatesv1.CertificateSigningRequestCondition{Type: "Approved", Status: "True"})
}

func Admit(node *corev1.Node) {
	node.Status.Conditions = append(node.Status.Conditions, corev1.NodeCondition{Type: "Admitted", Status: "True"}) // want `\[missing-time\]`
}

func AddMeasured(node *corev1.Node, measure func() corev1.ConditionStatus) {
	c := corev1.NodeCondition{Type: "Warm", Status: corev1.ConditionUnknown}
	if status := measure(); status != c.Status {
		c.Status, c.LastTransitionTime = status, metav1.Now()
	}
	node.Status.Conditions = append(node.Status.Conditions, c)
}

func AddGiven(node *corev1.Node, status corev1.ConditionStatus) {
	c := corev1.NodeCondition{Type: "Warm", Status: corev1.ConditionUnknown}
	if status != c.Status {
		c.Status, c.LastTransitionTime = status, metav1.Now()
	}
	node.Status.Conditions = append(node.Status.Conditions, c) // want `\[missing-time\]`
}

type BurnerCondition struct {
	Burner             string
	Type, Status       string
	LastTransitionTime metav1.Time
}

type Burners struct {
	Conditions []BurnerCondition `json:"conditions"`
}

func (b *Burners) drop(burner string) {
	var kept []BurnerCondition
	for _, c := range b.Conditions {
		if c.Burner != burner {
			kept = append(kept, c)
		}
	}
	b.Conditions = kept
}

func (b *Burners) light(burner string) {
	for _, c := range b.Conditions {
		if c.Burner == burner && c.Type == "Lit" {
			return
		}
	}
	b.Conditions = append(b.Conditions, BurnerCondition{Burner: burner, Type: "Lit", Status: "True", LastTransitionTime: metav1.Now()})
}

func (b *Burners) LightThenDropAnother(lit, dropped string) {
	b.light(lit)
	b.drop(dropped)
}

func (b *Burners) DropThenLight(burner string) {
	b.drop(burner)
	b.light(burner) // want `\[reset-always\]`
}

// The edit is to blame, not the other condition that has the same Status.
func FinishAll(ctx context.Context, c client.Client, k *api.Kiln) error {
	k.Status.Conditions = append(k.Status.Conditions[:0:0],
		metav1.Condition{Type: "Loaded", Status: "True", Reason: "Full", LastTransitionTime: k.CreationTimestamp},
		metav1.Condition{Type: "Fired", Status: "False", Reason: "Cold", LastTransitionTime: k.CreationTimestamp})
	if err := c.Status().Update(ctx, k); err != nil {
		return err
	}
	for i := range k.Status.Conditions {
		k.Status.Conditions[i].Status = "True" // want `\[stale-time\]`
	}
	return c.Status().Update(ctx, k)
}

func saveOverLatest(ctx context.Context, c client.Client, key client.ObjectKey, list []metav1.Condition) error {
	var latest api.Kiln
	if err := c.Get(ctx, key, &latest); err != nil {
		return err
	}
	latest.Status.Conditions = list
	return c.Status().Update(ctx, &latest)
}

func StampEarlierReadOnMessage(ctx context.Context, c client.Client, k *api.Kiln, message string) error {
	list := k.Status.DeepCopy().Conditions
	for i := range list {
		if list[i].Type == "Ready" && (list[i].Status != "True" || list[i].Message != message) {
			list[i].Status, list[i].Message, list[i].LastTransitionTime = "True", message, metav1.Now()
		}
	}
	return saveOverLatest(ctx, c, client.ObjectKeyFromObject(k), list) // want `only Message differs.*\[reset-on-message\]`
}

func StampEarlierReadOnStatus(ctx context.Context, c client.Client, k *api.Kiln, message string) error {
	list := k.Status.DeepCopy().Conditions
	for i := range list {
		if list[i].Type == "Ready" && list[i].Status != "True" {
			list[i].Status, list[i].Message, list[i].LastTransitionTime = "True", message, metav1.Now()
		}
	}
	return saveOverLatest(ctx, c, client.ObjectKeyFromObject(k), list)
}

// A Request gathers conditions for a setter, which will stamp them.
type Request struct {
	ByType  map[string]metav1.Condition
	Pending []metav1.Condition
}

func (r *Request) Stage(kind string, status metav1.ConditionStatus) {
	if c, ok := r.ByType[kind]; ok {
		c.Status = status
		r.ByType[kind] = c
	}
	r.Pending = append(r.Pending, metav1.Condition{Type: kind, Status: status, Reason: "Staged"})
}

type Reply struct {
	ByType  map[string]metav1.Condition `json:"byType"`
	Pending []metav1.Condition          `json:"pending"`
}

func (r *Reply) Store(kind string, status metav1.ConditionStatus) {
	if c, ok := r.ByType[kind]; ok {
		c.Status = status // want `\[stale-time\]`
		r.ByType[kind] = c
	}
	r.Pending = append(r.Pending, metav1.Condition{Type: kind, Status: status, Reason: "Stored"}) // want `\[missing-time\]`
}

type Ledger []metav1.Condition

func (l Ledger) MergedOnMessage(updates ...metav1.Condition) Ledger {
	merged := slices.Clone(l)
	for _, update := range updates {
		for i := range merged {
			if merged[i].Type == update.Type && (merged[i].Status != update.Status || merged[i].Message != update.Message) {
				merged[i] = update // want `only Message differs.*\[reset-on-message\]`
			}
		}
	}
	return merged
}

// The merge is to blame, once.
func MergeInto(k *api.Kiln, updates ...metav1.Condition) {
	k.Status.Conditions = Ledger(k.Status.Conditions).MergedOnMessage(updates...)
}

func (l Ledger) MergedOnStatus(updates ...metav1.Condition) Ledger {
	merged := slices.Clone(l)
	for _, update := range updates {
		for i := range merged {
			if merged[i].Type == update.Type && merged[i].Status != update.Status {
				merged[i] = update
			}
		}
	}
	return merged
}

func upsert(k *api.Kiln, c metav1.Condition) {
	for i, old := range k.Status.Conditions {
		if old.Type == c.Type {
			if old.Status != c.Status {
				k.Status.Conditions[i] = c
			}
			return
		}
	}
	k.Status.Conditions = append(k.Status.Conditions, c)
}

// The caller's time is not discarded by stamping another condition, which may happen to have its type.
func SetAndFail(k *api.Kiln, c metav1.Condition) {
	upsert(k, c)
	upsert(k, metav1.Condition{Type: "Ready", Status: "False", Reason: "Failed", LastTransitionTime: metav1.Now()})
}
