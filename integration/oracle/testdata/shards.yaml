# The CRD of the fixtures' Shard, whose status is Schemaless, and of a Rack, which has keyed lists inside other fields.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: shards.pottery.example.com
spec:
  group: pottery.example.com
  names: {kind: Shard, plural: shards}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            status: {x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: racks.pottery.example.com
spec:
  group: pottery.example.com
  names: {kind: Rack, plural: racks}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            struct: &shelf
              type: object
              required: [name]
              properties: &fields
                name: {type: string}
                conditions:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  items: {type: object, required: [type], properties: {type: {type: string}}}
            atomicStruct: {type: object, x-kubernetes-map-type: atomic, properties: *fields}
            schemaless: {x-kubernetes-preserve-unknown-fields: true}
            unmarkedList: {type: array, items: *shelf}
            keyedList: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name], items: *shelf}
