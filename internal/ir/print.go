package ir

import (
	"cmp"
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// Listing prints the function and its summary, a line at a time, for work on the engine.
func (f *Func) Listing() []string {
	params := make([]string, len(f.Params))
	for i, p := range f.Params {
		params[i] = fmt.Sprintf("r%d %s", i, p.Name)
	}
	lines := []string{"", fmt.Sprintf("func %s(%s) weight %d [%s]", f.Name, strings.Join(params, ", "), f.Weight, BitNames(f.Traits, traitNames))}
	for i := range f.Blocks {
		b := &f.Blocks[i]
		head := fmt.Sprintf("b%d:", i)
		if b.LoopEnd >= 0 {
			head += fmt.Sprintf(" loop to b%d", b.LoopEnd)
		}
		lines = append(lines, head)
		for j := range b.Instrs {
			lines = append(lines, fmt.Sprintf("%6d  %s", b.Instrs[j].Line, b.Instrs[j].text(true)))
		}
		end := fmt.Sprintf("%6d  %s", b.End.Line, b.End.text(false))
		for _, edge := range b.Succs {
			end += fmt.Sprintf(" -> b%d", edge.To)
			for j := range edge.Moves {
				end += " (" + edge.Moves[j].text(true) + ")"
			}
		}
		lines = append(lines, end)
	}
	lines = append(lines, "summary:")
	if len(f.Saves)+len(f.Loses) > 0 {
		lines = append(lines, fmt.Sprintf("  Saves: %q, Loses: %q", f.Saves, f.Loses))
	}
	summary := reflect.ValueOf(f.Summary)
	for i := range summary.NumField() {
		if field := summary.Field(i); !field.IsZero() {
			lines = append(lines, fmt.Sprintf("  %s: %s", summary.Type().Field(i).Name, dataText(field)))
		}
	}
	return lines
}

// dataText prints plain data without its zero fields. Reflection keeps it in step with a Summary that gains one.
func dataText(v reflect.Value) string {
	var parts []string
	switch data := v.Interface().(type) {
	case *Type:
		return data.text()
	case Site:
		return strconv.Itoa(int(data.Line))
	}
	switch v.Kind() {
	case reflect.Pointer:
		return dataText(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			parts = append(parts, dataText(v.Index(i)))
		}
		return "[" + strings.Join(parts, " ") + "]"
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); !field.IsZero() && field.CanInterface() {
				parts = append(parts, v.Type().Field(i).Name+":"+dataText(field))
			}
		}
		return "{" + strings.Join(parts, " ") + "}"
	}
	return fmt.Sprint(v.Interface())
}

func (in *Instr) text(yields bool) string {
	var words []string
	if yields && in.Dst != NoReg {
		words = append(words, fmt.Sprintf("r%d =", in.Dst))
	}
	words = append(words, cmp.Or(opNames[in.Op], fmt.Sprintf("op%d", in.Op)))
	if in.Name != "" {
		words = append(words, strings.ReplaceAll(in.Name, Hole, "…"))
	}
	if in.N != 0 {
		words = append(words, fmt.Sprintf("#%d", in.N))
	}
	for _, arg := range in.Args {
		words = append(words, arg.text())
	}
	if in.Type != nil {
		words = append(words, ":", in.Type.text())
	}
	if in.Flags != 0 {
		words = append(words, "["+BitNames(in.Flags, flagNames)+"]")
	}
	return strings.Join(words, " ")
}

func (o Operand) text() string {
	switch o.Kind {
	case ZeroValue:
		return "zero"
	case Register:
		return fmt.Sprintf("r%d", o.N)
	case TrueValue:
		return "true"
	case IntValue:
		return cmp.Or(o.Text, strconv.Itoa(int(o.N)))
	case StringValue:
		return strconv.Quote(o.Text)
	case FuncValue, GlobalValue:
		return o.Text
	}
	return "unknown"
}

func (t *Type) text() string {
	name := map[Kind]string{Condition: "condition", List: "list", Holder: cmp.Or(t.Name, "holder")}[t.Kind]
	if t.Pointer {
		return "*" + name
	}
	return name
}

// BitNames names the bits that are set, and numbers those without a name.
func BitNames[T ~uint8 | ~uint16 | ~uint32](set T, names map[T]string) string {
	var words []string
	for bit := T(1); bit != 0; bit <<= 1 {
		if set&bit != 0 {
			words = append(words, cmp.Or(names[bit], fmt.Sprintf("%#x", uint32(bit))))
		}
	}
	return strings.Join(words, " ")
}

var opNames = map[Op]string{
	OpUnknown: "Unknown", OpMove: "Move", OpAlloc: "Alloc", OpLoad: "Load", OpStore: "Store", OpFieldAddr: "FieldAddr",
	OpField: "Field", OpIndexAddr: "IndexAddr", OpIndex: "Index", OpExtract: "Extract", OpTuple: "Tuple", OpBox: "Box",
	OpSliceArray: "SliceArray", OpSlice: "Slice", OpMakeSlice: "MakeSlice", OpLen: "Len", OpAppend: "Append", OpCopy: "Copy",
	OpMakeMap: "MakeMap", OpLookup: "Lookup", OpMapStore: "MapStore", OpMapDelete: "MapDelete", OpMapLen: "MapLen", OpNext: "Next",
	OpEqual: "Equal", OpNot: "Not", OpAll: "All", OpLess: "Less", OpArithmetic: "Arithmetic",
	OpText: "Text", OpErrorText: "ErrorText", OpCandidates: "Candidates", OpClosure: "Closure", OpCall: "Call", OpCallValue: "CallValue", OpInvoke: "Invoke",
	OpNow: "Now", OpCompare: "Compare", OpDeepCopy: "DeepCopy", OpListAddr: "ListAddr", OpEncode: "Encode", OpSort: "Sort", OpFetch: "Fetch", OpSave: "Save",
	OpUnlocked: "Unlocked", OpCache: "Cache", OpHandOff: "HandOff", OpHavoc: "Havoc", OpClobber: "Clobber", OpEditMeta: "EditMeta",
	OpLeak: "Leak", OpLeave: "Leave", OpJump: "Jump", OpIf: "If", OpReturn: "Return", OpPanic: "Panic",
}

var flagNames = map[Flags]string{
	Relevant: "Relevant", Retained: "Retained", Sibling: "Sibling", Boolean: "Boolean", Decisive: "Decisive", LoopBound: "LoopBound",
	NonZero: "NonZero", PlainError: "PlainError", CommaOK: "CommaOK", NilSafe: "NilSafe", OnStatus: "OnStatus", IgnoreTime: "IgnoreTime",
	BoundFirst: "BoundFirst", OnTypeArg: "OnTypeArg", ToInterface: "ToInterface", ToObject: "ToObject", Shared: "Shared", Creates: "Creates",
	Applies: "Applies", MainOnly: "MainOnly", Names: "Names", Replies: "Replies", Open: "Open", IfOutside: "IfOutside",
	Unordered: "Unordered", MayReadClock: "MayReadClock", NamedClock: "NamedClock", ReadsServer: "ReadsServer", Echoes: "Echoes",
}

var traitNames = map[Traits]string{
	Holds: "Holds", Reads: "Reads", Writes: "Writes", Saves: "Saves", Finds: "Finds", Affects: "Affects",
	Fetches: "Fetches", Calls: "Calls", Recursive: "Recursive", Comparer: "Comparer", Builder: "Builder", Yields: "Yields",
	YieldsObject: "YieldsObject", YieldsIndex: "YieldsIndex", Fails: "Fails", Searches: "Searches", Deletes: "Deletes", Owner: "Owner",
	Dependency: "Dependency", Unlowered: "Unlowered", Forwards: "Forwards", Wires: "Wires",
}
