package form

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/design/expression"
	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamldoc"
)

// add appends a row, and returns it for further settings until the next one is added.
func (b *builder) add(row Row) *Row {
	*b.rows = append(*b.rows, row)
	return &(*b.rows)[len(*b.rows)-1]
}

func (b *builder) heading(title, help string) { b.add(Row{Control: Heading, Label: title, Help: help}) }

// keyHeading adds a heading for the rows of what a key holds.
func (b *builder) keyHeading(key string) { b.heading(b.spec(key).Label, b.spec(key).Help) }

func (b *builder) note(text string) { b.add(Row{Control: Note, Label: text}) }

func (b *builder) place(key string) Item {
	if b.shortened() && key == b.short {
		return b.base
	}
	return In(b.base, key)
}

// keyRows adds a row for each key, with the control that suits what the key holds.
func (b *builder) keyRows(names ...string) {
	for _, key := range names {
		holds := b.spec(key).Holds
		switch holds.Form {
		case keys.BoolForm:
			b.check(key)
		case keys.ChoiceForm:
			b.choice(key)
		case keys.TextForm:
			b.box(key, asText)
		case keys.TupleForm, keys.ListForm:
			b.box(key, asList)
		case keys.EitherForm:
			b.box(key, asOneOrList)
		case keys.AnyForm, keys.EntriesForm, keys.MapForm:
			b.literal(key)
		case keys.NameForm, keys.WholeForm, keys.NumberForm, keys.TimeForm, keys.ShareForm, keys.BitRateForm,
			keys.ExpressionForm, keys.ConditionForm:
			b.amount(key)
		}
	}
}

// box adds an entry for a key. Emptying it takes the key away, and its hint says what holds then.
func (b *builder) box(key string, encode func(string) (string, error)) *Row {
	spec := b.spec(key)
	hint := spec.Hint()
	n, from := b.inherited(key)
	if n != nil {
		hint = text(n) + " (" + from + ")"
	}
	return b.add(Row{
		Control: Box, Label: spec.Label, Help: spec.Help, Place: b.place(key),
		Values: []string{text(b.own(key))}, Hints: []string{hint},
		Write: func(values ...string) ([]Edit, error) {
			typed := strings.TrimSpace(values[0])
			if typed == "" {
				return b.put(change{key, ""}), nil
			}
			yaml, err := encode(typed)
			return b.put(change{key, yaml}), err
		},
	})
}

func asText(typed string) (string, error)   { return yamldoc.Quote(typed), nil }
func asScalar(typed string) (string, error) { return scalar(typed), nil }

// asLiteral takes a list, a map or quoted text as the YAML that it is, and anything else as one scalar.
func asLiteral(typed string) (string, error) {
	if !strings.ContainsAny(typed[:1], `[{"'`) {
		return scalar(typed), nil
	}
	doc, problems := yamldoc.Parse(typed)
	if len(problems) > 0 {
		return "", errors.New(problems[0].Message)
	}
	return flow(doc.Root), nil
}

// asList also takes a list's items without their brackets.
func asList(typed string) (string, error) {
	if typed[0] != '[' {
		typed = "[" + typed + "]"
	}
	return asLiteral(typed)
}

// asOneOrList takes one value, or several with commas between them.
func asOneOrList(typed string) (string, error) {
	if strings.Contains(typed, ",") {
		return asList(typed)
	}
	return asLiteral(typed)
}

func (b *builder) doc() *Row {
	row := b.box("doc", asText)
	row.Prose = true
	return row
}

func (b *builder) amount(key string) *Row {
	return b.box(key, asScalar)
}

func (b *builder) literal(key string) *Row {
	row := b.box(key, asLiteral)
	row.Code = true
	return row
}

// scope says what an expression may name, for completion.
func (b *builder) scope(fields []*model.Field, inputs model.Input) expression.Scope {
	return expression.Scope{Design: b.Design, Fields: fields, Inputs: inputs}
}

func (b *builder) expr(key string, scope expression.Scope) *Row {
	row := b.amount(key)
	row.Code, row.Complete = true, completer(scope)
	return row
}

func completer(scope expression.Scope) func(string, int) []expression.Completion {
	if scope.Design == nil {
		scope.Design = &model.Design{}
	}
	return func(text string, cursor int) []expression.Completion { return expression.Complete(text, cursor, scope) }
}

// words completes the name at the cursor from a list.
func words(names []string) func(string, int) []expression.Completion {
	return func(text string, cursor int) []expression.Completion {
		before := []rune(text)[:cursor]
		start := cursor
		for start > 0 && !strings.ContainsRune(" ,[", before[start-1]) {
			start--
		}
		var found []expression.Completion
		for _, name := range names {
			if strings.HasPrefix(name, string(before[start:])) {
				found = append(found, expression.Completion{Text: name, Start: start, End: cursor})
			}
		}
		return found
	}
}

// check adds a tick box. The key is written only when it differs from what would hold without it.
func (b *builder) check(key string) *Row {
	spec := b.spec(key)
	usual := spec.Default == "true"
	if n, _ := b.inherited(key); n != nil {
		usual = isTrue(n)
	}
	on := usual
	if n := b.own(key); n != nil {
		on = isTrue(n)
	}
	return b.add(Row{
		Control: Check, Label: spec.Label, Help: spec.Help, Place: b.place(key), Values: []string{strconv.FormatBool(on)},
		Write: func(values ...string) ([]Edit, error) {
			if values[0] == strconv.FormatBool(usual) {
				return b.put(change{key, ""}), nil
			}
			return b.put(change{key, values[0]}), nil
		},
	})
}

// none is the option that stands for an absent key with no default.
const none = "(none)"

// choice adds a list of the choices that the table gives a key.
func (b *builder) choice(key string) *Row { return b.choiceAmong(key, b.spec(key).Holds.Choices) }

// choiceAmong adds a list to choose from, with one more option for leaving an optional key out.
func (b *builder) choiceAmong(key string, options []string) *Row {
	spec := b.spec(key)
	switch {
	case spec.Required:
		return b.choiceOr(key, "", options)
	case spec.Absent != "":
		return b.choiceOr(key, "("+spec.Absent+")", options)
	}
	return b.choiceOr(key, cmp.Or(spec.Default, none), options)
}

// choiceOr adds a list to choose from. Choosing usual takes the key away; "" means that the key is required.
func (b *builder) choiceOr(key, usual string, options []string) *Row {
	spec := b.spec(key)
	if n, from := b.inherited(key); n != nil {
		usual = text(n) + " (" + from + ")"
	}
	if usual != "" && !slices.Contains(options, usual) {
		options = append([]string{usual}, options...)
	}
	current := usual
	if n := b.own(key); n != nil {
		current = text(n)
	}
	return b.add(Row{
		Control: Choice, Label: spec.Label, Help: spec.Help, Place: b.place(key), Values: []string{current}, Options: options,
		Write: func(values ...string) ([]Edit, error) {
			if values[0] == usual {
				return b.put(change{key, ""}), nil
			}
			return b.put(change{key, scalar(values[0])}), nil
		},
	})
}
