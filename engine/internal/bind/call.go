package bind

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// Handler is a Go function whose parameters fit a call's arguments.
type Handler struct {
	fn    reflect.Value
	plain any // fn itself
	// spare holds the parameters of earlier runs, all zero. A handler may run itself, so one set is not enough.
	spare   [][]reflect.Value
	context bool // it takes the context first
	params  []*Converter
}

// NewHandler checks fn against a call: it takes a context, if it likes, and then each argument in order.
func NewHandler(fn any, context reflect.Type, call *model.Call, o Options) (*Handler, error) {
	h := &Handler{fn: reflect.ValueOf(fn), plain: fn}
	if h.fn.Kind() != reflect.Func || h.fn.IsNil() {
		return nil, fmt.Errorf("the handler is a %T, not a function", fn)
	}
	if h.fn.Type().NumOut() > 0 || h.fn.Type().IsVariadic() {
		return nil, errors.New("a handler returns nothing, and has no variadic parameter")
	}
	params := slices.Collect(h.fn.Type().Ins())
	h.context = len(params) > 0 && params[0] == context
	if h.context {
		params = params[1:]
	}
	args := call.Args.Fields
	if len(params) != len(args) {
		return nil, fmt.Errorf("the handler is a %T, and should take an optional %s and then %s",
			fn, context, describe(args))
	}
	for i, arg := range args {
		c, err := New(params[i], arg.Type, o)
		if err != nil {
			return nil, fmt.Errorf("argument %s: %w", arg.Name, err)
		}
		h.params = append(h.params, c)
	}
	return h, nil
}

// Run calls a handler's function. C must be the type of context that it was made for. Only reflection can pass
// arguments to a function of any type, but it allocates nothing for that.
func Run[C any](h *Handler, context C, args []value.Value) {
	switch fn := h.plain.(type) {
	case func():
		fn()
		return
	case func(C):
		fn(context)
		return
	}
	in := h.borrow()
	params := in
	if h.context {
		*(*C)(in[0].Addr().UnsafePointer()), params = context, in[1:]
	}
	for i, c := range h.params {
		c.Store(params[i].Addr().UnsafePointer(), args[i])
	}
	h.fn.Call(in)
	for _, param := range in {
		param.SetZero()
	}
	h.spare = append(h.spare, in)
}

// borrow returns a variable for each parameter.
func (h *Handler) borrow() (in []reflect.Value) {
	last := len(h.spare) - 1
	if last >= 0 {
		in, h.spare = h.spare[last], h.spare[:last]
		return in
	}
	for _, param := range slices.Collect(h.fn.Type().Ins()) {
		in = append(in, reflect.New(param).Elem())
	}
	return in
}

func describe(args []*model.Field) string {
	if len(args) == 0 {
		return "no arguments"
	}
	names := make([]string, len(args))
	for i, arg := range args {
		names[i] = arg.Name + " " + arg.Type.Kind.String()
	}
	return "(" + strings.Join(names, ", ") + ")"
}
