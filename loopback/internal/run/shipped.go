package run

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/evolve"
	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/unit"
)

// shipped is the side of a client that runs another schema than the server's.
//
// The tools know objects by the server's classes and fields. So a listener on the server's schema reads the same
// packets, and says what has arrived. The real client does everything else: it acknowledges, it makes the calls, and
// the log and the check of convergence are about what it sees.
type shipped struct {
	drive.Client // the real one
	listener     *engine.Client
	tap          *tap
	seen, made   *evolve.Mapping // from the server's schema: of what the client gets, and of the calls that it is to make
}

// tap is the real client's link. It keeps a copy of each packet for the listener.
type tap struct {
	engine.Link
	copies [][]byte
}

func (t *tap) Receive() ([]byte, error) {
	packet, err := t.Link.Receive()
	if packet != nil {
		t.copies = append(t.copies, slices.Clone(packet))
	}
	return packet, err
}

// tapped is the listener's link.
type tapped struct{ *tap }

func (tapped) Send([]byte)  {}
func (tapped) Close() error { return nil }

func (t tapped) Receive() (packet []byte, _ error) {
	if len(t.copies) > 0 {
		packet, t.copies = t.copies[0], t.copies[1:]
	}
	return packet, nil
}

// connectShipped makes the client of a peer that has a schema of its own.
func (r *Run) connectShipped(p *peer, options engine.ClientOptions) error {
	server, own := r.world.Design, model.Of(p.Schema)
	standsIn := state.Empty(server, state.OptionsOf(r.config.Serializers)).StandsIn
	s := &shipped{
		tap:  &tap{Link: p.link},
		seen: evolve.Map(server, own, evolve.Options{Medium: evolve.Wire, StandsIn: standsIn}),
		made: evolve.Map(server, own, evolve.Options{Medium: evolve.Capture}),
	}
	var err error
	p.Engine, err = engine.NewClient(p.Schema, s.tap, options)
	if err != nil {
		return fmt.Errorf("the schema of %s: %w", p.Name, err)
	}
	s.listener, err = engine.NewClient(r.config.Schema, tapped{s.tap}, options)
	if err != nil {
		return err
	}
	s.Client = drive.ClientOf(p.Engine)
	s.arrived().OnlyListen()
	p.Side, p.shipped = s, s
	return nil
}

func (s *shipped) arrived() drive.Client { return drive.ClientOf(s.listener) }

// listen has the listener read what the real client has just read. Only the real client's errors count.
func (s *shipped) listen(now time.Time) { _ = s.listener.Receive(now) }

func (s *shipped) Objects(dst []unit.ObjectID) []unit.ObjectID { return s.arrived().Objects(dst) }

func (s *shipped) Copies() iter.Seq[drive.Copy] { return s.arrived().Copies() }

func (s *shipped) Fields(id unit.ObjectID, dst []value.Value) ([]value.Value, unit.Tick) {
	return s.arrived().Fields(id, dst)
}

func (s *shipped) Shown(id unit.ObjectID, dst []value.Value) []value.Value {
	return s.arrived().Shown(id, dst)
}

// OnEvent reports, in the server's terms, the events that the client's schema has a place for.
func (s *shipped) OnEvent(report func(drive.Event)) {
	s.arrived().OnEvent(func(e drive.Event) {
		class := s.seen.Classes[e.Class.Index]
		if class.Reader == nil {
			return
		}
		unknown := func(field int) bool { return class.Fields.Links[field].Reader == nil }
		e.Changed = slices.DeleteFunc(slices.Clone(e.Changed), unknown)
		switch {
		case (e.Kind == drive.Updated || e.Kind == drive.Estimated) && len(e.Changed) == 0:
		case e.Kind == drive.Notified && unknown(e.Field.Index):
		case e.Kind == drive.Called && class.Calls[e.Call.Index] == nil:
		default:
			report(e)
		}
	})
}

var errUnknownCall = errors.New("its schema has no such call")

// Call has the client make its own form of one of the server's calls.
func (s *shipped) Call(id unit.ObjectID, call *model.Call, args []value.Value) error {
	replica := s.listener.Replica(id)
	if replica == nil {
		return fmt.Errorf("object %d: %w", id, engine.ErrGone)
	}
	class := s.made.Classes[s.made.Writer.Class(replica.Class()).Index]
	if class.Reader == nil || class.Calls[call.Index] == nil {
		return errUnknownCall
	}
	own := class.Calls[call.Index]
	return s.Client.Call(id, own.Reader, own.Args.Convert(args))
}

// misreadField describes the first field that the real client does not hold as it should, given what has arrived. It
// returns "" if there is none.
func (r *Run) misreadField(p *peer, id unit.ObjectID) string {
	s := p.shipped
	class := s.seen.Classes[r.actor.Object(id).Class.Index]
	arrived, _ := s.Fields(id, nil)
	got, tick := s.Client.Fields(id, nil)
	if class.Reader == nil {
		return ""
	}
	if tick < 0 {
		return fmt.Sprintf("%s lacks %s", p.Name, r.nameOf(id))
	}
	due := r.world.Side.Explain(p.Conn.ID(), id).Due
	for i, link := range class.Fields.Links {
		if link.Reader == nil || !link.Writer.Sent() || !due[i] {
			continue
		}
		want, own := link.Convert(arrived[i]), link.Reader
		if !value.Equal(got[own.Index], want) {
			names := jsonvalue.Names{Design: s.seen.Reader, Object: r.nameOf}
			return fmt.Sprintf("%s has %s.%s = %s, and should have %s", p.Name, r.nameOf(id), own.Name,
				jsonvalue.Brief(own.Type, got[own.Index], names), jsonvalue.Brief(own.Type, want, names))
		}
	}
	return ""
}
