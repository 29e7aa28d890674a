package expression

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// An expectation is an ordinary expression whose fields are a run's results: `converged`, the figures, and
// one more for each call of a function that asks about the run.

// Question is a call of `received`, `kbps` or one of model.QualityFigures in an expectation.
type Question struct {
	Figure string  // which of model.QualityFigures; empty for the others
	Client *Quoted // only for received
	What   Quoted
}

// Quoted is a name between quotes.
type Quoted struct {
	Text   string
	Offset int // of its first character, in runes into the source
}

type questions struct{ asked []Question }

var questionFunctions = []function{
	{name: "received", params: `"client", "Class.field"`, doc: "how many values or calls reached a client or a group"},
	{name: "kbps", params: `"Class.field"`, doc: "the busiest client's mean for a field, a call or a class"},
	{name: "mean_staleness_ms", params: `"Class"`, doc: "how old the clients' copies of a class are, on average"},
	{name: "p99_staleness_ms", params: `"Class"`, doc: "the age that 99% of the clients' copies of a class stay within"},
	{name: "max_staleness_ms", params: `"Class"`, doc: "the age of the oldest copy of a class on any client"},
	{name: "mean_error", params: `"Class"`, doc: "how far the clients' copies of a class are from the truth, on average"},
	{name: "p99_error", params: `"Class"`, doc: "the distance from the truth that 99% of the copies of a class stay within"},
	{name: "max_error", params: `"Class"`, doc: "the furthest that any copy of a class is from the truth"},
}

func expectationChecker(source string) *checker {
	fields := []*model.Field{{Decl: model.Decl{Name: "converged"}, Type: BoolType}}
	for _, name := range model.Figures {
		fields = append(fields, &model.Field{Decl: model.Decl{Name: name}, Index: len(fields), Type: NumberType})
	}
	c := newChecker(source, Scope{Fields: fields})
	c.results = &questions{}
	return c
}

// question checks a call of one of questionFunctions. It returns nil for any other function.
func (c *checker) question(name string, at int, args []ast.Node) *model.Node {
	i := slices.IndexFunc(questionFunctions, func(f function) bool { return f.name == name })
	if i < 0 {
		return nil
	}
	questionFunctions[i].checkCount(at, len(args))
	names, written := make([]Quoted, len(args)), make([]string, len(args))
	for i, arg := range args {
		text, ok := arg.(*ast.StringNode)
		if !ok {
			panic(errorAt(start(arg), "%s takes names in quotes", name))
		}
		names[i], written[i] = Quoted{text.Value, start(arg) + 1}, strconv.Quote(text.Value)
	}
	q := Question{What: names[len(names)-1]}
	if slices.Contains(model.QualityFigures, name) {
		q.Figure = name
	}
	if len(names) > 1 {
		q.Client = &names[0]
	}
	f := &model.Field{Index: len(c.Fields) + len(c.results.asked), Type: NumberType}
	f.Name = fmt.Sprintf("%s(%s)", name, strings.Join(written, ", "))
	c.results.asked = append(c.results.asked, q)
	return &model.Node{Op: model.OpField, Type: NumberType, Field: f}
}

// answer asks every question, even one that the logic would skip, so that a misspelt name always shows.
func (q *questions) answer(r model.Results) (*model.Env, error) {
	fields := []value.Value{value.Bool(r.Converged())}
	for _, name := range model.Figures {
		fields = append(fields, value.Float(r.Figure(name)))
	}
	for _, asked := range q.asked {
		figure, err := asked.of(r)
		if err != nil {
			return nil, err
		}
		fields = append(fields, value.Float(figure))
	}
	return &model.Env{Fields: fields}, nil
}

func (q Question) of(r model.Results) (float64, error) {
	if q.Figure != "" {
		return r.OfClass(q.Figure, q.What.Text)
	}
	if q.Client == nil {
		return r.Kbps(q.What.Text)
	}
	count, err := r.Received(q.Client.Text, q.What.Text)
	return float64(count), err
}

// CompileExpectation checks an entry of a scenario's `expect`.
func CompileExpectation(source string, at model.Pos) (*model.Expectation, *Error) {
	c := expectationChecker(source)
	tree, err := c.run(BoolType)
	if err != nil {
		return nil, err
	}
	holds, results := boolOf(tree), c.results
	return &model.Expectation{Source: source, Pos: at, Holds: func(r model.Results) (bool, error) {
		env, err := results.answer(r)
		return err == nil && holds(env), err
	}}, nil
}

// Questions lists the questions in an expectation, up to its first error.
func Questions(source string) []Question {
	c := expectationChecker(source)
	_, _ = c.run(BoolType)
	return c.results.asked
}

// ExplainExpectation writes an expectation with a run's figures put in, as `kbps_down (70.2) < 64`. It
// returns the source as it is when there are none to be had.
func ExplainExpectation(e *model.Expectation, r model.Results) string {
	c := expectationChecker(e.Source)
	tree, failure := c.run(BoolType)
	if failure != nil {
		return e.Source
	}
	env, err := c.results.answer(r)
	if err != nil {
		return e.Source
	}
	return Explain(&model.Expr{Source: e.Source, Tree: tree}, env, nil)
}
