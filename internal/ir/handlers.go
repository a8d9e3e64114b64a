package ir

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/model"
)

// handlerMakers take a function that controller-runtime calls with its cache's own objects.
var handlerMakers = []string{
	model.RuntimePath + "/pkg/predicate.NewPredicateFuncs",
	model.RuntimePath + "/pkg/predicate.NewTypedPredicateFuncs",
	model.RuntimePath + "/pkg/handler.EnqueueRequestsFromMapFunc",
	model.RuntimePath + "/pkg/handler.TypedEnqueueRequestsFromMapFunc",
}

// noteHandlers records the functions that an instruction registers as event handlers.
func (p *Package) noteHandlers(instr ssa.Instruction) {
	var handler ssa.Value
	switch instr := instr.(type) {
	case *ssa.Store:
		if field, ok := instr.Addr.(*ssa.FieldAddr); ok && isHandlerSet(model.QualifiedName(model.Deref(field.X.Type()))) {
			handler = instr.Val
		}
	case *ssa.Call:
		if callee := calledObject(&instr.Call); callee != nil && slices.Contains(handlerMakers, model.FuncName(callee)) {
			handler = instr.Call.Args[0]
		} else if callee != nil && callee.Name() == "IndexField" && strings.HasPrefix(model.PackagePath(callee), model.RuntimePath) {
			handler = instr.Call.Args[len(instr.Call.Args)-1]
		}
	}
	if converted, ok := handler.(*ssa.ChangeType); ok {
		handler = converted.X
	}
	if closure, ok := handler.(*ssa.MakeClosure); ok {
		handler = closure.Fn
	}
	if fn, ok := handler.(*ssa.Function); ok {
		p.handlers[strings.TrimSuffix(nameOf(methodBehind(fn)), "$bound")] = true
	}
}

func isHandlerSet(typeName string) bool {
	name, ok := strings.CutPrefix(typeName, model.CachePath+".")
	return ok && strings.Contains(name, "ResourceEventHandler")
}

// methodBehind returns the method that a method value binds, or fn itself.
func methodBehind(fn *ssa.Function) *ssa.Function {
	if obj, ok := fn.Object().(*types.Func); ok && fn.Synthetic != "" {
		if method := fn.Prog.FuncValue(obj.Origin()); method != nil {
			return method
		}
	}
	return fn
}

// markCached marks the parameters through which a handler gets a cache's objects.
func (p *Package) markCached(s Function) {
	recv := s.SSA.Signature.Recv()
	handler := p.handlers[s.Name] || recv != nil && isHandlerMethod(s.SSA.Name(), recv)
	for i, param := range s.SSA.Params {
		event := strings.HasPrefix(model.QualifiedName(param.Type()), model.RuntimePath+"/pkg/event.") && !strings.Contains(param.Type().String(), "Generic")
		s.Params[i].Cached = event || handler && (recv == nil || i > 0)
	}
}

// isHandlerMethod matches the methods of client-go's ResourceEventHandler.
func isHandlerMethod(name string, recv *types.Var) bool {
	methods := []string{"OnAdd", "OnUpdate", "OnDelete"}
	return slices.Contains(methods, name) && !slices.ContainsFunc(methods, func(method string) bool {
		obj, _, _ := types.LookupFieldOrMethod(recv.Type(), true, recv.Pkg(), method)
		fn, ok := obj.(*types.Func)
		return !ok || fn.Signature().Results().Len() > 0 || fn.Signature().Params().Len() == 0 || !model.MayBeObject(fn.Signature().Params().At(0).Type())
	})
}
