package document

import (
	"strings"
	"time"
)

// typingPause is the silence that ends a run of keystrokes.
const typingPause = 2 * time.Second

// step turns one text into another by replacing its middle, so a long history costs only what was changed.
type step struct {
	label          string
	prefix, suffix int // bytes that the two texts share
	middle         string
}

func stepBetween(label, from, to string) step {
	s := step{label: label}
	shorter := min(len(from), len(to))
	for s.prefix < shorter && from[s.prefix] == to[s.prefix] {
		s.prefix++
	}
	for s.prefix+s.suffix < shorter && from[len(from)-1-s.suffix] == to[len(to)-1-s.suffix] {
		s.suffix++
	}
	s.middle = strings.Clone(to[s.prefix : len(to)-s.suffix])
	return s
}

func (s step) apply(text string) string {
	return text[:s.prefix] + s.middle + text[len(text)-s.suffix:]
}

// steps is a stack, whose top applies to the present text.
type steps []step

func (s *steps) label() (string, bool) {
	if len(*s) == 0 {
		return "", false
	}
	return (*s)[len(*s)-1].label, true
}

// applied returns what the top step makes of a text, or that text if there are no steps.
func (s *steps) applied(text string) string {
	if len(*s) == 0 {
		return text
	}
	return (*s)[len(*s)-1].apply(text)
}

func (s *steps) pop() step {
	top := (*s)[len(*s)-1]
	*s = (*s)[:len(*s)-1]
	return top
}

type history struct {
	done, undone steps
	typing       string // the key of the run of keystrokes that the last step is, if it is still open
	typedAt      time.Time
}

func (h *history) record(key, label, before, after string) {
	if key != "" && key == h.typing && time.Since(h.typedAt) < typingPause {
		before = h.done.pop().apply(before)
	}
	h.undone, h.typing, h.typedAt = nil, key, time.Now()
	if before == after { // typed and rubbed out again
		h.typing = ""
		return
	}
	h.done = append(h.done, stepBetween(label, after, before))
}

func (h *history) travel(from, to *steps, text string) (string, bool) {
	if len(*from) == 0 {
		return "", false
	}
	s := from.pop()
	other := s.apply(text)
	*to, h.typing = append(*to, stepBetween(s.label, other, text)), ""
	return other, true
}
