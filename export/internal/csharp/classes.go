package csharp

import (
	"fmt"
	"strings"

	"github.com/repwright/repwright/export/internal/clientcode"
	"github.com/repwright/repwright/internal/design/model"
)

// placed is one of a class's own fields, with its place among all those that a client has.
type placed struct {
	*model.Field
	place int
}

func ownFields(c *model.Class) (fields []placed) {
	own := clientcode.Received(c.OwnFields())
	inherited := len(clientcode.Received(c.Fields)) - len(own)
	for i, field := range own {
		fields = append(fields, placed{field, inherited + i})
	}
	return fields
}

// caseLines is the statements of a switch on `place`, by that place.
type caseLines struct {
	place int
	lines []string
}

// override writes a method that handles some places, and leaves the rest to its base.
func (f *file) override(signature, otherwise string, cases []caseLines) {
	if len(cases) == 0 {
		return
	}
	f.gap()
	f.block("internal override "+signature, func() {
		f.block("switch (place)", func() {
			for _, c := range cases {
				f.line("case %d:", c.place)
				for _, line := range c.lines {
					f.line("    %s", line)
				}
			}
		})
		f.line("%s", otherwise)
	})
}

func (f *file) class(c *model.Class) {
	name, fields := f.names.classes[c], f.names.fieldsClasses[c]
	base, hiding := "Repwright.Replica", ""
	if c.Parent != nil {
		base, hiding = f.names.classes[c.Parent], "new "
	}
	f.doc(c.Doc)
	f.block("public class "+name+" : "+base, func() {
		f.doc("Makes an object that has only an id, for a custom serializer.")
		f.block("public "+name+"(ulong id) : base(id)", func() {})
		for _, field := range ownFields(c) {
			f.doc(field.Doc)
			f.line("public %s %s => ((%s)CurrentFields).%[2]s;", f.typeOf(field.Type), f.names.fields[field.Field], fields)
		}
		f.doc("The fields to draw: smoothed, simulated and predicted.")
		f.line("public %s%s Shown => (%[2]s)ShownFields;", hiding, fields)
		f.doc("The fields after every input so far.")
		f.line("public %s%s Predicted => (%[2]s)PredictedFields;", hiding, fields)
		f.doc("Gives the predicted fields to change. It works only inside the handler of an input.")
		f.line("public %s%s Edit() => (%[2]s)EditFields();", hiding, fields)
		notifies, calls := f.notifies(c), f.calls(c)
		f.gap()
		f.line("internal override Repwright.ReplicaFields NewFields() => new %s();", fields)
		f.override("void RaiseChanged(int place, Repwright.ReplicaFields old, in Runtime.ItemDiff.Pending items)",
			"base.RaiseChanged(place, old, items);", notifies)
		f.override("void RaiseCall(int place, in Runtime.Value plain, Runtime.ConverterContext context, long tick, bool again)",
			"base.RaiseCall(place, plain, context, tick, again);", calls)
	})
}

func (f *file) event(c *model.Class, name, doc, arguments string) {
	f.doc(doc)
	f.line("public event Action<%s, %s> %s;", f.names.classes[c], arguments, name)
}

func (f *file) notifies(c *model.Class) (cases []caseLines) {
	for _, field := range ownFields(c) {
		if !field.Notify {
			continue
		}
		name, events := f.names.fields[field.Field], f.names.notifies[field.Field]
		old := fmt.Sprintf("((%s)old).%s", f.names.fieldsClasses[c], name)
		f.event(c, events.first, "Runs when "+name+" has changed, with its old value.", f.typeOf(field.Type))
		lines := []string{fmt.Sprintf("this.%s?.Invoke(this, %s);", events.first, old)}
		if events.second != "" {
			t, key := field.Type.Underlying(), "int"
			if t.Key != nil {
				key = f.keyTypeOf(t.Key)
			}
			f.event(c, events.second, "Runs for each item of "+name+" that was added, changed or removed.",
				fmt.Sprintf("Repwright.ItemChange<%s, %s>", key, f.typeOf(t.Elem)))
			lines = append(lines, fmt.Sprintf("items.Raise(this, this.%s, %s, this.%s);", events.second, old, name))
		}
		cases = append(cases, caseLines{field.place, append(lines, "return;")})
	}
	return cases
}

func (f *file) calls(c *model.Class) (cases []caseLines) {
	for _, call := range c.OwnCalls() {
		name, arguments := f.names.calls[call], f.names.arguments[call]
		var raise string
		switch {
		case call.To != model.ToServer:
			f.event(c, name.first, strings.TrimSpace(call.Doc+" The last argument is the server's tick."), arguments+", long")
			f.event(c, name.second, "Is "+name.first+", when the shown time reaches its tick.", arguments+", long")
			raise = fmt.Sprintf("(again ? this.%s : this.%s)?.Invoke(this, this.arguments%d, tick);", name.second, name.first, call.Index)
		case call.Input != nil:
			f.method(call)
			f.event(c, name.second, "Runs for each "+name.first+" at once, and again with true after news from the server, until that has confirmed it.",
				arguments+", bool")
			f.gap()
			f.line("internal override bool PredictsInput => this.%s != null;", name.second)
			raise = fmt.Sprintf("this.%s?.Invoke(this, this.arguments%d, again);", name.second, call.Index)
		default:
			f.method(call)
			continue
		}
		f.gap()
		f.line("private %s arguments%d;", arguments, call.Index)
		load := fmt.Sprintf("%s.Load(plain, ref this.arguments%d, context);", f.structCodec(arguments, call.Args), call.Index)
		cases = append(cases, caseLines{call.Index, []string{load, raise, "return;"}})
	}
	return cases
}

// method declares a call to the server.
func (f *file) method(call *model.Call) {
	arguments := f.names.arguments[call]
	var parameters, members []string
	for i, arg := range call.Args.Fields {
		if arg.Derive == nil {
			member := f.names.structParts[arguments][i]
			parameters = append(parameters, f.typeOf(arg.Type)+" "+parameter(member))
			members = append(members, member+" = "+parameter(member))
		}
	}
	f.doc(call.Doc)
	f.line("public void %s(%s) =>", f.names.calls[call].first, strings.Join(parameters, ", "))
	f.line("    this.MakeCall(%d, %s, new %s { %s });", call.Index, f.structCodec(arguments, call.Args), arguments, strings.Join(members, ", "))
}

func (f *file) fieldsClass(c *model.Class) {
	base := "Repwright.ReplicaFields"
	if c.Parent != nil {
		base = f.names.fieldsClasses[c.Parent]
	}
	f.doc("One set of values for the fields of " + c.Name + ".")
	f.block("public class "+f.names.fieldsClasses[c]+" : "+base, func() {
		var loads, stores []caseLines
		for _, field := range ownFields(c) {
			name, codec := f.names.fields[field.Field], f.codecOf(field.Type)
			initial := f.literal(field.Type, field.Type.Default)
			if initial != zero {
				name += " = " + initial
			}
			f.doc(field.Doc)
			f.line("public %s %s;", f.typeOf(field.Type), name)
			name = "this." + f.names.fields[field.Field]
			loads = append(loads, caseLines{field.place, []string{codec + ".Load(plain, ref " + name + ", context);", "return;"}})
			stores = append(stores, caseLines{field.place, []string{"return " + codec + ".Store(" + name + ", context);"}})
		}
		f.gap()
		f.line("internal override int ClassIndex => %d;", c.Index)
		f.override("void Load(int place, in Runtime.Value plain, Runtime.ConverterContext context)", "base.Load(place, plain, context);", loads)
		f.override("Runtime.Value Store(int place, Runtime.ConverterContext context)", "return base.Store(place, context);", stores)
	})
}
