// Package handouts holds library calls that write in place or hand out a cache's objects, each beside a twin that copies.
package handouts

import (
	"context"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

var paused = metav1.Condition{Type: "Paused", Status: metav1.ConditionTrue, Reason: "Asked"}

func ReplacedInTheCache(services corelisters.ServiceNamespaceLister, i int) []metav1.Condition {
	s, err := services.Get("wheel")
	if err != nil {
		return nil
	}
	return slices.Replace(s.Status.Conditions, i, i+1, paused) // want `\[cache-write\]`
}

func ReplacedInAClone(services corelisters.ServiceNamespaceLister, i int) []metav1.Condition {
	s, err := services.Get("wheel")
	if err != nil {
		return nil
	}
	return slices.Replace(slices.Clone(s.Status.Conditions), i, i+1, paused)
}

func sameType(a, b metav1.Condition) bool { return a.Type == b.Type }

func CompactedInTheCache(services corelisters.ServiceNamespaceLister) []metav1.Condition {
	s, err := services.Get("wheel")
	if err != nil {
		return nil
	}
	return slices.CompactFunc(s.Status.Conditions, sameType) // want `\[cache-write\]`
}

func CompactedInAClone(services corelisters.ServiceNamespaceLister) []metav1.Condition {
	s, err := services.Get("wheel")
	if err != nil {
		return nil
	}
	return slices.CompactFunc(slices.Clone(s.Status.Conditions), sameType)
}

func EachOfListAll(store cache.Store) (all []*api.Kiln, err error) {
	err = cache.ListAll(store, labels.Everything(), func(item any) {
		k := item.(*api.Kiln)
		meta.SetStatusCondition(&k.Status.Conditions, paused) // want `\[cache-write\]`
		all = append(all, k)
	})
	return all, err
}

func CopiesOfListAll(store cache.Store) (all []*api.Kiln, err error) {
	err = cache.ListAll(store, labels.Everything(), func(item any) {
		k := item.(*api.Kiln).DeepCopy()
		meta.SetStatusCondition(&k.Status.Conditions, paused)
		all = append(all, k)
	})
	return all, err
}

func EachOfATypedIndex(indexer cache.TypedIndexer[*api.Kiln]) (all []*api.Kiln) {
	found, _ := indexer.ByTypedIndex("studio", "north")
	for _, k := range found {
		meta.SetStatusCondition(&k.Status.Conditions, paused) // want `\[cache-write\]`
		all = append(all, k)
	}
	return all
}

func CopiesOfATypedIndex(indexer cache.TypedIndexer[*api.Kiln]) (all []*api.Kiln) {
	found, _ := indexer.ByTypedIndex("studio", "north")
	for _, k := range found {
		k = k.DeepCopy()
		meta.SetStatusCondition(&k.Status.Conditions, paused)
		all = append(all, k)
	}
	return all
}

func byType(a, b metav1.Condition) int { return strings.Compare(a.Type, b.Type) }

func SortedByAnIndexer(ctx context.Context, fields client.FieldIndexer) error {
	return fields.IndexField(ctx, &api.Kiln{}, "conditions", func(object client.Object) (kinds []string) {
		list := object.(*api.Kiln).Status.Conditions
		slices.SortFunc(list, byType) // want `\[cache-write\]`
		for _, c := range list {
			kinds = append(kinds, c.Type)
		}
		return kinds
	})
}

func ClonedByAnIndexer(ctx context.Context, fields client.FieldIndexer) error {
	return fields.IndexField(ctx, &api.Kiln{}, "conditions", func(object client.Object) (kinds []string) {
		list := slices.Clone(object.(*api.Kiln).Status.Conditions)
		slices.SortFunc(list, byType)
		for _, c := range list {
			kinds = append(kinds, c.Type)
		}
		return kinds
	})
}
