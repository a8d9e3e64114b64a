package saves

import (
	"context"
	"encoding/json"
	"errors"

	certificatesv1 "k8s.io/api/certificates/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/api"
)

var hot = metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"}

func newService(key client.ObjectKey) *corev1.Service {
	return &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name},
		Spec:       corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 80}}},
	}
}

func ClientsetCreate(ctx context.Context, cs kubernetes.Interface, key client.ObjectKey) error {
	s := newService(key)
	meta.SetStatusCondition(&s.Status.Conditions, hot)
	_, err := cs.CoreV1().Services(key.Namespace).Create(ctx, s, metav1.CreateOptions{}) // want `\[status-not-saved\]`
	return err
}

func ClientsetCreateThenStatus(ctx context.Context, cs kubernetes.Interface, key client.ObjectKey) error {
	s, err := cs.CoreV1().Services(key.Namespace).Create(ctx, newService(key), metav1.CreateOptions{})
	if err != nil {
		return err
	}
	meta.SetStatusCondition(&s.Status.Conditions, hot)
	_, err = cs.CoreV1().Services(key.Namespace).UpdateStatus(ctx, s, metav1.UpdateOptions{})
	return err
}

func ClientsetUpdateThenPatch(ctx context.Context, cs kubernetes.Interface, key client.ObjectKey) error {
	services := cs.CoreV1().Services(key.Namespace)
	s, err := services.Get(ctx, key.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	meta.SetStatusCondition(&s.Status.Conditions, hot)
	if _, err := services.Update(ctx, s, metav1.UpdateOptions{}); err != nil { // want `\[status-not-saved\]`
		return err
	}
	body, err := json.Marshal(map[string]any{"status": s.Status})
	if err != nil {
		return err
	}
	_, err = services.Patch(ctx, key.Name, types.MergePatchType, body, metav1.PatchOptions{})
	return err
}

func ClientsetUpdateThenStatusPatch(ctx context.Context, cs kubernetes.Interface, key client.ObjectKey) error {
	services := cs.CoreV1().Services(key.Namespace)
	s, err := services.Get(ctx, key.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	meta.SetStatusCondition(&s.Status.Conditions, hot)
	if _, err := services.Update(ctx, s, metav1.UpdateOptions{}); err != nil {
		return err
	}
	body, err := json.Marshal(map[string]any{"status": s.Status})
	if err != nil {
		return err
	}
	_, err = services.Patch(ctx, key.Name, types.MergePatchType, body, metav1.PatchOptions{}, "status")
	return err
}

func approve(request *certificatesv1.CertificateSigningRequest) {
	if len(request.Status.Conditions) == 0 {
		request.Status.Conditions = append(request.Status.Conditions, certificatesv1.CertificateSigningRequestCondition{
			Type: certificatesv1.CertificateApproved, Status: corev1.ConditionTrue, Reason: "Known",
		})
	}
}

func ApprovedByUpdate(ctx context.Context, cs kubernetes.Interface, key client.ObjectKey) error {
	requests := cs.CertificatesV1().CertificateSigningRequests()
	request, err := requests.Get(ctx, key.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	approve(request)
	_, err = requests.Update(ctx, request, metav1.UpdateOptions{}) // want `\[status-not-saved\]`
	return err
}

func ApprovedByUpdateApproval(ctx context.Context, cs kubernetes.Interface, key client.ObjectKey) error {
	requests := cs.CertificatesV1().CertificateSigningRequests()
	request, err := requests.Get(ctx, key.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	approve(request)
	_, err = requests.UpdateApproval(ctx, key.Name, request, metav1.UpdateOptions{})
	return err
}

func ApprovedBySubResource(ctx context.Context, c client.Client, key client.ObjectKey) error {
	request := &certificatesv1.CertificateSigningRequest{}
	if err := c.Get(ctx, client.ObjectKey{Name: key.Name}, request); err != nil {
		return err
	}
	approve(request)
	return c.SubResource("approval").Update(ctx, request)
}

// A firing is the scope of one pass.
type firing struct {
	client client.Client
	kiln   *api.Kiln
}

func (f *firing) update(ctx context.Context, err *error) {
	*err = errors.Join(*err, f.client.Update(ctx, f.kiln))
}

func (f *firing) updateStatus(ctx context.Context, err *error) {
	*err = errors.Join(*err, f.client.Status().Update(ctx, f.kiln))
}

func DeferredMethodUpdates(ctx context.Context, c client.Client, key client.ObjectKey) (err error) {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	f := &firing{client: c, kiln: k}
	defer f.update(ctx, &err) // want `\[status-not-saved\]`
	meta.SetStatusCondition(&k.Status.Conditions, hot)
	return nil
}

func DeferredMethodUpdatesStatus(ctx context.Context, c client.Client, key client.ObjectKey) (err error) {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	f := &firing{client: c, kiln: k}
	defer f.updateStatus(ctx, &err)
	meta.SetStatusCondition(&k.Status.Conditions, hot)
	return nil
}

func CreatedByCreateOrPatch(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}}
	if _, err := controllerutil.CreateOrPatch(ctx, c, k, func() error { return nil }); err != nil {
		return err
	}
	meta.SetStatusCondition(&k.Status.Conditions, hot)
	return c.Status().Update(ctx, k)
}
