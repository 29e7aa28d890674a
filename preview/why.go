package preview

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/text/suggest"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/preview/internal/why"
	"github.com/repwright/repwright/schema"
)

// WhyOptions is a question for Why.
type WhyOptions struct {
	loopback.Options
	// Client and Object are names in the scenario.
	Client, Object string
	// Field, if set, asks about one field of the object.
	Field string
	// At is the time to ask at: the answer is as of the first tick at or after it. Nil means the last tick.
	At *time.Duration
	// Progress, if set, is called after each tick.
	Progress func(done, total int)
}

// Answer says why a client has or lacks an object or a field.
type Answer struct {
	Tick int64 `json:"tick"`
	// Relevant is about the object, also when a field was asked about.
	Relevant bool `json:"relevant"`
	// Step is the step of the relevance table that decided; or "linger"; or, where the table was not asked,
	// "gone", "unborn" or "absent" (the client is not connected).
	Step string `json:"step"`
	// Has reports whether the client holds a copy of the object.
	Has bool `json:"has"`
	// Due reports that the object is relevant, and that changes to any field asked about go to the client.
	Due bool `json:"due"`
	// Text is the whole answer, and Lines its sentences.
	Text  string   `json:"text"`
	Lines []string `json:"-"`
	// Capture is set if the scenario was a capture. If that was exact, these are the real server's reasons.
	Capture *Playback `json:"capture,omitempty"`
}

// Why plays a scenario up to a time, and gives the server's own reasons as they then stand.
func Why(ctx context.Context, s *schema.Schema, o WhyOptions) (*Answer, error) {
	run, err := loopback.Start(s, o.Options)
	if err != nil {
		return nil, err
	}
	defer run.Close()
	st, rate, tick := stage.Of(run), unit.TickRate(s.TickRate()), run.Ticks()-1
	if o.At != nil {
		if *o.At < 0 || rate.First(*o.At) > run.Ticks() {
			return nil, stage.Mistake("%v is outside the scenario, which lasts %v", *o.At, rate.Time(run.Ticks()).Truncate(time.Millisecond))
		}
		tick = rate.First(*o.At)
	}
	client, err := findClient(st, o.Client)
	if err != nil {
		return nil, err
	}
	_, known := st.Find(o.Object)
	if !known {
		return nil, stage.Mistake("the scenario has no object %q%s", o.Object, suggest.Hint(o.Object, st.ObjectNames()))
	}

	source := why.Watch(st, client)
	for run.NextTick() <= tick && ctx.Err() == nil && run.Step() {
		source.EndTick(run.NextTick() - 1)
		if o.Progress != nil {
			o.Progress(int(run.NextTick()), int(tick)+1)
		}
	}
	if err := errors.Join(ctx.Err(), run.Err()); err != nil {
		return nil, err
	}

	answer := why.Unborn(client, o.Object)
	object, _ := st.Find(o.Object)
	if object != nil {
		field, err := findField(object.Class, o.Field)
		if err != nil {
			return nil, err
		}
		answer = why.Ask(source, object, field)
	}
	return &Answer{int64(run.NextTick() - 1), answer.Relevant, answer.Step, answer.Has, answer.Due, answer.Text, answer.Lines, playbackOf(st)}, nil
}

func findClient(st stage.Run, name string) (*stage.Client, error) {
	var known []string
	for _, c := range st.Clients() {
		if c.Name == name {
			return c, nil
		}
		known = append(known, c.Name)
	}
	if st.Playback() != nil { // its names are in no file that the user can read
		return nil, stage.Mistake("the capture has no client %q (it has %s)", name, strings.Join(known, ", "))
	}
	return nil, stage.Mistake("the scenario has no client %q%s", name, suggest.Hint(name, known))
}

// findField takes `field`, `Class.field` or `field.member`, and returns nil for no name.
func findField(class *model.Class, name string) (*model.Field, error) {
	if name == "" {
		return nil, nil
	}
	var known []string
	for _, field := range class.Fields {
		known = append(known, field.Name)
	}
	bare, _, _ := strings.Cut(strings.TrimPrefix(name, class.Name+"."), ".")
	i := slices.Index(known, bare)
	if i >= 0 {
		return class.Fields[i], nil
	}
	return nil, stage.Mistake("%s has no field %q%s", class.Name, name, suggest.Hint(bare, known))
}
