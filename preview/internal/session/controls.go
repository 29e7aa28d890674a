package session

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/repwright/repwright/engine/record"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/preview/internal/lookup"
	"github.com/repwright/repwright/schema"
)

// The range of speeds.
const (
	leastSpeed = 1.0 / 64
	mostSpeed  = 64
)

// act queues something that the user asked for.
func (s *Session) act(fn func()) {
	s.do(func() {
		s.state.Notice = ""
		fn()
		s.urgent = true
	})
}

// Load implements insight.Controls.
func (s *Session) Load(design *schema.Schema) {
	s.act(func() {
		if s.recipe.recording != nil {
			s.reset()
		}
		if model.Of(design).Scenario(s.recipe.Options.Scenario) == nil {
			s.recipe.Options.Scenario = ""
		}
		s.recipe.Schema = design
		s.retry()
	})
}

// OpenRecording implements insight.Controls.
func (s *Session) OpenRecording(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	r, err := record.Read(file)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	s.act(func() {
		s.reset()
		s.recipe.Schema, s.recipe.recording, s.state.Recording = r.Schema(), r, filepath.Base(path)
	})
	return nil
}

// OpenCapture implements insight.Controls.
func (s *Session) OpenCapture(path string, follow bool) {
	s.act(func() {
		if s.recipe.recording != nil {
			s.reset()
		}
		options := &s.recipe.Options
		if path != options.Play {
			s.choose("", path)
			s.state.Playing, s.atEnd = true, follow
		}
		if options.Follow && !follow && s.state.Live {
			s.setJobs(nil, nil) // they would wait for ever for the end of a file that was cut
		}
		options.Follow = follow
		if s.pinned != nil {
			s.pinned.Options.Follow = follow
		}
	})
}

// choose starts another scenario or capture. Its figures compare with nothing, so the baseline goes.
func (s *Session) choose(scenario, capture string) {
	options := &s.recipe.Options
	options.Scenario, options.Play, options.Follow, options.From = scenario, capture, false, 0
	s.recipe.changes, s.pinned, s.state.Capture, s.atEnd = nil, nil, capture, false
	s.seek(0)
	s.retry()
	s.setJobs(nil, nil)
	s.latest.Store(&insight.Snapshot{State: s.state})
}

// SkipTo implements insight.Controls.
func (s *Session) SkipTo(cursor bool) {
	s.act(func() {
		if s.state.Playback == "" {
			return
		}
		options, rate := &s.recipe.Options, unit.TickRate(s.state.Design.TickRate)
		at, from := options.From+rate.Time(s.state.Tick), time.Duration(0)
		if cursor {
			from = at.Truncate(time.Second)
		}
		options.From = from
		s.recipe = s.recipe.fromTheStart()
		if s.pinned != nil {
			*s.pinned = s.pinned.fromTheStart()
			s.pinned.Options.From = from
		}
		s.seek(0)
		if cursor {
			s.seek(rate.First(at - from))
		}
	})
}

// Reset implements insight.Controls.
func (s *Session) Reset() { s.act(s.reset) }

func (s *Session) reset() {
	s.recipe = Recipe{Options: loopback.Options{Extensions: s.recipe.Options.Extensions}}
	s.state = insight.State{Playing: true, Speed: 1}
	s.choose("", "")
}

// Names implements insight.Controls.
func (s *Session) Names() *insight.Names {
	run := s.shown.Load()
	if run == nil {
		return &insight.Names{}
	}
	run.Lock()
	defer run.Unlock()
	return lookup.Names(run)
}

// Snapshot implements insight.Controls.
func (s *Session) Snapshot() *insight.Snapshot { return s.latest.Load() }

// Idle implements insight.Controls.
func (s *Session) Idle() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.idle
}

// Watch implements insight.Controls.
func (s *Session) Watch(f insight.Focus) { s.act(func() { s.focus = f }) }

// Play implements insight.Controls.
func (s *Session) Play(playing bool) {
	s.act(func() { s.state.Playing, s.state.Lagging, s.due = playing, false, time.Time{} })
}

// SetSpeed implements insight.Controls.
func (s *Session) SetSpeed(speed float64) {
	if speed > 0 {
		s.act(func() { s.state.Speed, s.due = min(max(speed, leastSpeed), mostSpeed), time.Time{} })
	}
}

// Seek implements insight.Controls.
func (s *Session) Seek(tick unit.Tick) {
	s.act(func() {
		s.atEnd = s.state.Live && tick >= s.state.Ticks-1
		s.seek(tick)
	})
}

// Step implements insight.Controls.
func (s *Session) Step(by unit.Tick) {
	s.act(func() {
		s.state.Playing, s.state.Lagging, s.atEnd = false, false, false
		s.seek(s.state.Tick + by)
	})
}

// SeekPacket implements insight.Controls.
func (s *Session) SeekPacket(forward bool) {
	s.act(func() {
		s.state.Playing, s.state.Lagging, s.atEnd = false, false, false
		s.seekPacket(forward)
	})
}

// SetScenario implements insight.Controls.
func (s *Session) SetScenario(name string) {
	s.act(func() {
		if s.recipe.recording == nil && (name != s.state.Scenario || s.state.Capture != "") {
			s.choose(name, "")
		}
	})
}

// SetUDP implements insight.Controls.
func (s *Session) SetUDP(udp bool) {
	s.act(func() {
		s.state.UDP, s.recipe.Options.Transport = udp, ""
		if udp {
			s.recipe.Options.Transport = loopback.UDP
		}
		s.retry()
	})
}

// Change implements insight.Controls.
func (s *Session) Change(c insight.Change) { s.act(func() { s.change(c) }) }

// change alters the last tick itself, since that has no next.
func (s *Session) change(c insight.Change) {
	s.keepJobs()
	if s.current == nil || s.recipe.recording != nil {
		return
	}
	change, slack := timedChange{Change: c, tick: s.state.Tick}, unit.Tick(0)
	if !s.state.Seeking && change.tick+1 < s.state.Ticks {
		change.tick++
	}
	if s.holding() {
		slack = min(leadTicks, s.state.Ticks-1-change.tick)
	}
	if s.current != s.baseline {
		change.tick = s.current.amend(change, slack)
	}
	s.recipe, s.changedAt = s.recipe.with(change), time.Now()
	if !s.state.Playing {
		s.seek(change.tick)
		s.state.Seeking = true
	}
}

// ClearChanges implements insight.Controls.
func (s *Session) ClearChanges() {
	s.act(func() {
		s.recipe.changes = nil
		s.retry()
	})
}

// Pin implements insight.Controls.
func (s *Session) Pin(pinned bool) {
	s.act(func() {
		s.pinned, s.state.BaselineName = nil, ""
		if pinned && s.recipe.Schema != nil {
			s.pinned = new(s.recipe)
		}
	})
}

// PinDesign implements insight.Controls.
func (s *Session) PinDesign(name string, design *schema.Schema) {
	s.act(func() {
		s.pinned, s.state.BaselineName = new(s.recipe), name
		s.pinned.Schema = design
	})
}

// WriteReport implements insight.Controls.
func (s *Session) WriteReport(ctx context.Context, w io.Writer, progress func(done, total int)) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.ctx, cancel)()
	answer := make(chan Recipe, 1)
	s.do(func() { answer <- s.recipe })
	select {
	case <-ctx.Done():
		return ctx.Err()
	case recipe := <-answer:
		if recipe.Schema == nil {
			return errors.New("there is no design to report on")
		}
		return recipe.WriteReport(ctx, w, progress)
	}
}
