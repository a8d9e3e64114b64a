package suite

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/condlint/internal/rule"
)

// Find returns the nearest configuration file at or above the absolute dir, or "".
func Find(dir string) string { return FindUp(dir, ".condlint.yml", ".condlint.yaml") }

// FindUp returns the nearest entry with one of the names at or above the absolute dir, or "".
func FindUp(dir string, names ...string) string {
	for {
		for _, name := range names {
			if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
				return filepath.Join(dir, name)
			}
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
}

// ReadFile reads and checks a configuration file. Errors begin with the file's name and the line.
func ReadFile(name string) (Settings, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return Settings{}, err
	}
	var root *yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return Settings{}, fmt.Errorf("%s: not valid YAML: %s", name, strings.TrimPrefix(err.Error(), "yaml: "))
		}
		if isNull(document.Content[0]) {
			continue
		}
		if root != nil {
			return Settings{}, fmt.Errorf("%s:%d: a second YAML document would be ignored; join the two", name, document.Line)
		}
		root = document.Content[0]
	}
	if root == nil {
		return Settings{}, nil
	}
	s, bad := decode(root)
	if bad != nil {
		return s, fmt.Errorf("%s:%d: %s", name, bad.line, bad.problem)
	}
	return s, nil
}

// FromValue checks the settings that golangci-lint has decoded from its own file.
func FromValue(value any) (Settings, error) {
	var node yaml.Node
	if err := node.Encode(value); err != nil {
		return Settings{}, err
	}
	s, bad := decode(&node)
	if bad != nil {
		return s, errors.New(bad.problem)
	}
	return s, nil
}

type badNode struct {
	line    int
	problem string
}

func decode(root *yaml.Node) (Settings, *badNode) {
	var s Settings
	if bad := checkShape(root, reflect.TypeOf(s), "the configuration"); bad != nil {
		return s, bad
	}
	if err := root.Decode(&s); err != nil {
		return s, &badNode{root.Line, strings.Join(strings.Fields(err.Error()), " ")}
	}
	bad := s.validate()
	if bad == nil {
		return s, nil
	}
	line := root.Line
	for pair := range slices.Chunk(root.Content, 2) {
		if pair[0].Value == bad.key {
			line = resolve(pair[1]).Content[bad.index].Line
		}
	}
	return s, &badNode{line, bad.Error()}
}

// checkShape says in the user's terms, and with a line, what the decoder would say in Go's.
func checkShape(node *yaml.Node, want reflect.Type, what string) *badNode {
	line := node.Line
	node = resolve(node)
	switch kind := want.Kind(); {
	case isNull(node):
	case kind == reflect.Struct && node.Kind == yaml.MappingNode:
		return checkKeys(node, want)
	case kind == reflect.Struct:
		return &badNode{line, fmt.Sprintf("%s must be a mapping with keys such as %q", what, keysOf(want)[0])}
	case kind == reflect.Slice && node.Kind == yaml.SequenceNode:
		for _, entry := range node.Content {
			if isNull(resolve(entry)) {
				return &badNode{entry.Line, what + " has an empty entry"}
			}
			if bad := checkShape(entry, want.Elem(), "each entry of "+what); bad != nil {
				return bad
			}
		}
	case kind == reflect.Slice:
		return &badNode{line, what + " must be a list, such as [a, b]"}
	case kind == reflect.Bool && node.Decode(new(bool)) != nil:
		return &badNode{line, what + " must be true or false"}
	case node.Kind != yaml.ScalarNode:
		return &badNode{line, what + " must be a single value"}
	}
	return nil
}

func checkKeys(mapping *yaml.Node, want reflect.Type) *badNode {
	keys, seen := keysOf(want), map[string]int{}
	for pair := range slices.Chunk(mapping.Content, 2) {
		key := pair[0]
		i := slices.Index(keys, key.Value)
		if i < 0 {
			return &badNode{key.Line, rule.Unknown("key", key.Value, keys)}
		}
		if first, ok := seen[key.Value]; ok {
			return &badNode{key.Line, fmt.Sprintf("%s is already set on line %d", key.Value, first)}
		}
		seen[key.Value] = key.Line
		if bad := checkShape(pair[1], want.Field(i).Type, key.Value); bad != nil {
			return bad
		}
	}
	return nil
}

func keysOf(t reflect.Type) []string {
	keys := make([]string, t.NumField())
	for i := range keys {
		keys[i] = t.Field(i).Tag.Get("yaml")
	}
	return keys
}

func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isNull(node *yaml.Node) bool { return node.ShortTag() == "!!null" }
