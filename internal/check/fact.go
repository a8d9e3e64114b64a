package check

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"sync"

	"example.com/condlint/internal/ir"
)

// funcFact holds the IR of an exported function, and then that of the functions that it leads to.
type funcFact struct{ *bundle }

// A bundle is encoded once, and decoded only if it is used: the stock drivers pass each fact through gob for every importer, and few are.
type bundle struct {
	mu      sync.Mutex
	funcs   []*ir.Func
	encoded []byte
}

func (*funcFact) AFact() {}

func (f *funcFact) String() string { return fmt.Sprintf("IR of weight %d", f.open()[0].Weight) }

func (f *funcFact) GobEncode() ([]byte, error) {
	if f.bundle == nil {
		return nil, nil
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.encoded == nil {
		var out bytes.Buffer
		if err := gob.NewEncoder(&out).Encode(f.funcs); err != nil {
			return nil, err
		}
		f.encoded = out.Bytes()
	}
	return f.encoded, nil
}

func (f *funcFact) GobDecode(data []byte) error {
	f.bundle = &bundle{encoded: bytes.Clone(data)}
	return nil
}

// open returns the functions, or nil if there is no fact.
func (b *bundle) open() []*ir.Func {
	if b == nil {
		return nil
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.funcs == nil {
		if err := gob.NewDecoder(bytes.NewReader(b.encoded)).Decode(&b.funcs); err != nil {
			panic(fmt.Errorf("a fact cannot be read: %w", err))
		}
	}
	return b.funcs
}
