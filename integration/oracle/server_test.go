// Package oracle runs the rules' fixtures against a real kube-apiserver and etcd. A fixture
// must do its rule's harm if the analyzer tests want a finding in it, and must not otherwise.
package oracle

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/go-logr/logr"
	certificatesv1 "k8s.io/api/certificates/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"example.com/fixtures/api"
	"example.com/fixtures/condusage/limits"
)

const noServer = "no fixture was run against a real API server: KUBEBUILDER_ASSETS does not name a folder with kube-apiserver and etcd; .ci/run installs them"

// patience is how long a busy machine may take to start the server.
const patience = 3 * time.Minute

// server is nil without the binaries.
var server *rest.Config

func TestMain(m *testing.M) {
	if os.Getenv("KUBEBUILDER_ASSETS") == "" {
		fmt.Println("SKIPPED:", noServer)
		os.Exit(m.Run())
	}
	log.SetLogger(logr.Discard())
	// Left unset, USE_EXISTING_CLUSTER could send the fixtures to the developer's own cluster.
	env := &envtest.Environment{UseExistingCluster: new(false), CRDDirectoryPaths: []string{"testdata"}, ErrorIfCRDPathMissing: true}
	// A machine with no default route has no address to advertise.
	env.ControlPlane.GetAPIServer().Configure().Set("advertise-address", "127.0.0.1").Set("endpoint-reconciler-type", "none")
	env.ControlPlaneStartTimeout, env.CRDInstallOptions.MaxTime = patience, patience
	code := 2
	var err error
	if server, err = env.Start(); err != nil {
		fmt.Fprintln(os.Stderr, "starting the API server:", err)
	} else {
		code = m.Run()
	}
	if err := env.Stop(); err != nil {
		fmt.Fprintln(os.Stderr, "stopping the API server:", err)
	}
	os.Exit(code)
}

// A world is one test's namespace on the server.
type world struct {
	*testing.T
	ctx    context.Context
	client client.WithWatch
	// key names the object that a fixture works on. No other world has its name, so it suits a Node too.
	key client.ObjectKey
}

func newWorld(t *testing.T) *world {
	t.Helper()
	if server == nil {
		t.Skip(noServer)
	}
	w := &world{T: t, ctx: t.Context()}
	scheme, version := runtime.NewScheme(), schema.GroupVersion{Group: "pottery.example.com", Version: "v1"}
	w.must(corev1.AddToScheme(scheme))
	w.must(certificatesv1.AddToScheme(scheme))
	w.must(networkingv1.AddToScheme(scheme))
	w.must(policyv1.AddToScheme(scheme))
	scheme.AddKnownTypes(version, &api.Kiln{}, &limits.Shard{})
	metav1.AddToGroupVersion(scheme, version)
	var err error
	w.client, err = client.NewWithWatch(server, client.Options{Scheme: scheme})
	w.must(err)
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "oracle-"}}
	w.must(w.client.Create(w.ctx, namespace))
	w.key = client.ObjectKey{Namespace: namespace.Name, Name: strings.Replace(namespace.Name, "oracle", "kiln", 1)}
	return w
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) clientset() kubernetes.Interface {
	clientset, err := kubernetes.NewForConfig(server)
	w.must(err)
	return clientset
}

// create stores an object under the world's key.
func (w *world) create(object client.Object) {
	w.Helper()
	object.SetNamespace(w.key.Namespace)
	object.SetName(w.key.Name)
	w.must(w.client.Create(w.ctx, object))
}

// kiln returns the kiln as it is stored.
func (w *world) kiln() *api.Kiln {
	w.Helper()
	k := &api.Kiln{}
	w.must(w.client.Get(w.ctx, w.key, k))
	return k
}

func newService() *corev1.Service {
	return &corev1.Service{Spec: corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 80}}}}
}
