package workspace

import "time"

// Every change to the text means parsing all of it, so each is made on another goroutine, one at a time. What the
// user types is first held, then queued, and then pending. Only a command that needs the outcome, such as Save,
// waits for it, by calling Settle.

// Pending is a change that is being made.
type Pending struct {
	work   *Workspace
	ready  chan struct{} // closed once commit is set
	commit func() error
	ended  bool
	err    error
	then   []func(error)
}

// inBackground runs prepare on another goroutine, and then what that returns on the UI goroutine.
func (w *Workspace) inBackground(prepare func() (commit func() error)) *Pending {
	p := &Pending{work: w, ready: make(chan struct{})}
	w.pending = p
	go func() {
		p.commit = prepare()
		close(p.ready)
		w.Do(func() { _ = p.Wait() }) // Then has the error
	}()
	return p
}

// refused returns a change that failed before it began.
func refused(err error) *Pending { return &Pending{ended: true, err: err} }

// Then calls fn with the outcome, once the panels have been told of the change.
func (p *Pending) Then(fn func(error)) {
	if p.ended {
		fn(p.err)
		return
	}
	p.then = append(p.then, fn)
}

// Wait blocks until the change is made, and returns why it was not.
func (p *Pending) Wait() error {
	if p.ended {
		return p.err
	}
	<-p.ready
	w := p.work
	p.ended, w.pending = true, nil
	w.whileBusy(func() {
		p.err = p.commit()
		for _, fn := range p.then {
			fn(p.err)
		}
	})
	w.runQueue()
	return p.err
}

func (w *Workspace) whileBusy(fn func()) {
	before := w.busy
	w.busy = true
	fn()
	w.busy = before
}

func (w *Workspace) runQueue() {
	for !w.busy && w.pending == nil && len(w.queue) > 0 {
		next := w.queue[0]
		w.queue = w.queue[1:]
		w.whileBusy(next)
	}
}

// Queue calls fn once all that the user has typed is in the document, without waiting for that. fn may start a change.
func (w *Workspace) Queue(fn func()) {
	w.Flush()
	w.queue = append(w.queue, fn)
	w.runQueue()
}

// Flush starts the edit that is held, without waiting for it.
func (w *Workspace) Flush() {
	if w.held != nil {
		w.queue = append(w.queue, w.held)
		w.Drop()
	}
	w.runQueue()
}

// Settle blocks until all that the user has typed is in the document.
func (w *Workspace) Settle() {
	if !w.busy {
		w.Flush()
	}
	w.Finish()
}

// Finish blocks until the changes that have been started or queued are made. An edit that is held stays held.
func (w *Workspace) Finish() {
	for w.pending != nil {
		_ = w.pending.Wait() // whoever started it is told of an error
	}
}

// typingDelay is the pause after which what was typed goes into the document. It keeps "0." on the way to
// "0.5" from being marked as an error.
const typingDelay = 300 * time.Millisecond

// Hold keeps an edit that is still being typed until Flush or Settle, in place of the one held before.
func (w *Workspace) Hold(edit func()) {
	w.Drop()
	w.held = edit
}

// Soon is Hold, but starts the edit by itself once the typing pauses.
func (w *Workspace) Soon(edit func()) { w.After(typingDelay, edit) }

// After is Soon with a pause of another length. While a change is pending the edit stays held, so a slider that
// moves faster than the file can be parsed skips values.
func (w *Workspace) After(pause time.Duration, edit func()) {
	w.Hold(edit)
	var timer *time.Timer
	flush := func(error) {
		if w.timer == timer {
			w.Flush()
		}
	}
	timer = time.AfterFunc(pause, func() {
		w.Do(func() {
			if w.pending != nil {
				w.pending.Then(flush)
			} else {
				flush(nil)
			}
		})
	})
	w.timer = timer
}

// Holding reports whether something that the user did is not yet in the document.
func (w *Workspace) Holding() bool { return w.held != nil || w.pending != nil }

// Drop forgets the edit that is held.
func (w *Workspace) Drop() {
	if w.timer != nil {
		w.timer.Stop()
	}
	w.held, w.timer = nil, nil
}
