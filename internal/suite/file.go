package suite

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/condlint/internal/files"
	"example.com/condlint/internal/rule"
)

// Find returns the nearest configuration file at or above the absolute dir, or "".
func Find(dir string) string { return files.FindUp(dir, fileName, otherFileName) }

const fileName, otherFileName = ".condlint.yml", ".condlint.yaml"

// Twin returns the file beside a result of Find that Find passed over, or "".
func Twin(found string) string {
	twin := filepath.Join(filepath.Dir(found), otherFileName)
	if _, err := os.Lstat(twin); err != nil || filepath.Base(found) != fileName {
		return ""
	}
	return twin
}

// maxFile is far more bytes than a project needs, and few enough to parse at once.
const maxFile = 256 << 10

// ReadFile reads and checks a configuration file. Errors begin with the file's name and the line.
func ReadFile(name string) (Settings, error) {
	data, err := files.Read(name, maxFile)
	if err != nil {
		return Settings{}, err
	}
	var root *yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return Settings{}, fmt.Errorf("%s: not valid YAML: %s%s", name, clip(strings.TrimPrefix(err.Error(), "yaml: ")), pastedIn(data))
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

// pasted matches what comes along from a web page or an editor, and what the parser's errors do not name.
var pasted = regexp.MustCompile("(?m)^ *\t|\u00a0|^```")

func pastedIn(data []byte) string {
	match := pasted.FindIndex(data)
	if match == nil {
		return ""
	}
	return fmt.Sprintf("; line %d has %+q", 1+bytes.Count(data[:match[0]], []byte("\n")), bytes.TrimLeft(data[match[0]:match[1]], " "))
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
		return s, &badNode{root.Line, clip(strings.Join(strings.Fields(err.Error()), " "))}
	}
	bad := s.validate()
	if bad == nil {
		return s, nil
	}
	line := root.Line
	for pair := range slices.Chunk(root.Content, 2) {
		if pair[0].Value == bad.key {
			line = bad.within(resolve(pair[1])).Line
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
	case (kind == reflect.Struct || kind == reflect.Map) && node.Kind == yaml.MappingNode:
		return checkPairs(node, want, what)
	case kind == reflect.Struct:
		return &badNode{line, fmt.Sprintf("%s must be a mapping with keys such as %q", what, keysOf(want)[0])}
	case kind == reflect.Map:
		return &badNode{line, what + " must be a mapping, such as {list-type: error}"}
	case kind == reflect.Slice && node.Kind == yaml.SequenceNode:
		for _, entry := range node.Content {
			// YAML takes an unquoted !glob for a tag.
			if strings.HasPrefix(entry.Tag, "!") && !strings.HasPrefix(entry.Tag, "!!") {
				return &badNode{entry.Line, what + " has an entry that begins with !; put it in quotes"}
			}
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

func checkPairs(mapping *yaml.Node, want reflect.Type, what string) *badNode {
	// The decoder compares each key with every other.
	if len(mapping.Content) > 2*maxEntries {
		return &badNode{mapping.Line, fmt.Sprintf("a mapping has more than %d keys", maxEntries)}
	}
	seen := map[string]int{}
	for pair := range slices.Chunk(mapping.Content, 2) {
		key := pair[0]
		if first, ok := seen[key.Value]; ok {
			return &badNode{key.Line, fmt.Sprintf("%s is already set on line %d", clip(key.Value), first)}
		}
		seen[key.Value] = key.Line
		var bad *badNode
		if want.Kind() == reflect.Map {
			bad = cmp.Or(checkShape(key, want.Key(), "each key of "+what), checkShape(pair[1], want.Elem(), "each value of "+what))
		} else if i := slices.Index(keysOf(want), key.Value); i >= 0 {
			bad = checkShape(pair[1], want.Field(i).Type, key.Value)
		} else {
			bad = &badNode{key.Line, rule.Unknown("key", key.Value, keysOf(want))}
		}
		if bad != nil {
			return bad
		}
	}
	return nil
}

// within returns the node at fault in the value of the entry's key.
func (e *badEntry) within(value *yaml.Node) *yaml.Node {
	if value.Kind == yaml.SequenceNode {
		return value.Content[e.index]
	}
	for pair := range slices.Chunk(value.Content, 2) {
		if pair[0].Value == e.name {
			return pair[0]
		}
	}
	return value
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
