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
	"github.com/repwright/repwright/preview/internal/page"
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
		if name := s.recipe.Options.Scenario; name != "" && model.Of(design).Scenario(name) == nil {
			s.recipe.Options.Scenario = ""
		}
		s.recipe.Schema = design
		s.drop()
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

// Reset implements insight.Controls.
func (s *Session) Reset() { s.act(s.reset) }

func (s *Session) reset() {
	s.drop()
	s.current.stop()
	s.baseline.stop()
	s.recipe, s.pinned = Recipe{Options: loopback.Options{Extensions: s.recipe.Options.Extensions}}, nil
	s.state = insight.State{Playing: true, Speed: 1}
	s.latest.Store(&insight.Snapshot{State: s.state})
}

// Snapshot implements insight.Controls.
func (s *Session) Snapshot() *insight.Snapshot { return s.latest.Load() }

// Idle implements insight.Controls.
func (s *Session) Idle() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.idle
}

// Watch implements insight.Controls. While the run plays, a newly chosen client's history fills up from now on.
// While it is paused, that takes playing it again.
func (s *Session) Watch(f insight.Focus) {
	s.act(func() {
		s.focus = f
		if s.source == nil {
			return
		}
		if s.source.watch(f, s.state.Tick-historyTicks(s.state.Design)) && !s.state.Playing {
			s.drop()
		}
	})
}

// Play implements insight.Controls.
func (s *Session) Play(playing bool) {
	s.act(func() { s.state.Playing, s.state.Lagging, s.due = playing, false, time.Now() })
}

// SetSpeed implements insight.Controls.
func (s *Session) SetSpeed(speed float64) {
	if speed > 0 {
		s.act(func() { s.state.Speed, s.due = min(max(speed, leastSpeed), mostSpeed), time.Now() })
	}
}

// Seek implements insight.Controls.
func (s *Session) Seek(tick unit.Tick) {
	s.act(func() {
		s.open()
		s.seek(tick)
	})
}

// Step implements insight.Controls.
func (s *Session) Step(by unit.Tick) {
	s.act(func() {
		s.state.Playing, s.state.Lagging = false, false
		s.seek(s.state.Tick + by)
	})
}

// SetScenario implements insight.Controls. Figures from another scenario compare with nothing, so the baseline goes.
func (s *Session) SetScenario(name string) {
	s.act(func() {
		if s.recipe.recording != nil || name == s.state.Scenario {
			return
		}
		s.recipe.Options.Scenario, s.recipe.changes, s.pinned, s.state.Tick = name, nil, nil, 0
		s.current.stop()
		s.drop()
	})
}

// SetUDP implements insight.Controls.
func (s *Session) SetUDP(udp bool) {
	s.act(func() {
		if s.state.UDP, s.recipe.Options.Transport = udp, ""; udp {
			s.recipe.Options.Transport = loopback.UDP
		}
		s.drop()
	})
}

// Change implements insight.Controls. On the last tick, where there is no next, it alters that one.
func (s *Session) Change(c insight.Change) {
	s.act(func() {
		if s.open(); s.source == nil || s.recipe.recording != nil {
			return
		}
		tick := s.state.Tick
		if s.source.next() > tick {
			tick = min(tick+1, s.state.Ticks-1)
		}
		s.recipe = s.recipe.with(timedChange{Change: c, tick: tick})
		if s.source.next() > tick {
			s.drop()
		} else if !s.state.Playing {
			s.seek(tick)
		}
	})
}

// ClearChanges implements insight.Controls.
func (s *Session) ClearChanges() {
	s.act(func() {
		s.recipe.changes = nil
		s.drop()
	})
}

// Pin implements insight.Controls.
func (s *Session) Pin(pinned bool) {
	s.act(func() {
		s.baseline.stop()
		if s.pinned = nil; pinned && s.recipe.Schema != nil {
			s.pinned = new(s.recipe)
		}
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

// WriteReport measures the recipe for all clients, and writes the page. progress may be nil.
func (r Recipe) WriteReport(ctx context.Context, w io.Writer, progress func(done, total int)) error {
	survey, err := r.Survey(ctx, "", func(soFar func() *insight.Survey) {
		if progress != nil {
			part := soFar()
			progress(int(part.Measured), int(part.Ticks))
		}
	})
	if err != nil {
		return err
	}
	return page.Write(w, survey, page.Notes{Fingerprint: r.Schema.Fingerprint(), Changes: len(r.changes)})
}
