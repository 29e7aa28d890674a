package read

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/text/suggest"
	"github.com/repwright/repwright/internal/unit"
)

// The methods here read a key with the default and the bounds that package keys gives it. A key that is absent or
// wrong gives its default, or zero if it has none. The Optional ones give nil.

// As returns the settings of one variant of the map, and reports the keys that this variant does not take. what
// names the variant in messages, as in "a sphere prioritizer".
func (s Settings) As(variant, what string) Settings {
	s.variant = variant
	for _, setting := range s.Pairs {
		if s.Takes(setting.Name) {
			continue
		}
		advice := ""
		options := s.table.Options(variant)
		if len(options) > 0 {
			advice = ", which takes " + strings.Join(options, ", ")
		}
		s.r.Errorf(setting.Key, "`%s` does not apply to %s%s", setting.Name, what, advice)
	}
	return s
}

// Takes reports whether the map may have a key.
func (s Settings) Takes(key string) bool { return s.table.Takes(key, s.variant) }

// Spec returns the table's entry for a key.
func (s Settings) Spec(key string) *keys.Key { return s.table.Key(key, s.variant) }

// Bool reads true or false.
func (s Settings) Bool(key string) bool { return Get(s, key, Bool) }

// Int reads a whole number.
func (s Settings) Int(key string) int { return Get(s, key, s.intParser(key)) }

// OptionalInt reads a whole number.
func (s Settings) OptionalInt(key string) *int { return Optional(s, key, s.intParser(key)) }

func (s Settings) intParser(key string) Parser[int] {
	holds := s.Spec(key).Holds
	return Int(int(holds.Min), int(holds.Max))
}

// Number reads a number or a share.
func (s Settings) Number(key string) float64 { return Get(s, key, Number(s.Spec(key).Holds)) }

// OptionalNumber reads a number or a share.
func (s Settings) OptionalNumber(key string) *float64 {
	return Optional(s, key, Number(s.Spec(key).Holds))
}

// Duration reads a time.
func (s Settings) Duration(key string) time.Duration { return Get(s, key, s.durationParser(key)) }

// OptionalDuration reads a time.
func (s Settings) OptionalDuration(key string) *time.Duration {
	return Optional(s, key, s.durationParser(key))
}

func (s Settings) durationParser(key string) Parser[time.Duration] {
	if s.Spec(key).Holds.AboveMin {
		return period
	}
	return duration
}

// BitRate reads a bandwidth.
func (s Settings) BitRate(key string) unit.BitRate { return Get(s, key, bitRate) }

// OptionalBitRate reads a bandwidth.
func (s Settings) OptionalBitRate(key string) *unit.BitRate { return Optional(s, key, bitRate) }

// Choice returns the index of a key's value among its choices, and whether one of them is written. If none is, the
// index is the default's, or 0.
func (s Settings) Choice(key string) (index int, written bool) {
	spec := s.Spec(key)
	names := spec.Holds.Choices
	usual := max(slices.Index(names, spec.Default), 0)
	n := s.Value(key)
	if n == nil {
		return usual, false
	}
	index = slices.Index(names, n.Value)
	if index < 0 {
		s.r.Errorf(n, "%s: expected %s, found %s%s", key, Alternatives(names), n.Describe(), suggest.Hint(n.Value, names))
		return usual, false
	}
	return index, true
}

// Word returns a key's value if that is one of its choices, and else its default.
func (s Settings) Word(key string) string {
	index, written := s.Choice(key)
	if !written {
		return s.Spec(key).Default
	}
	return s.Spec(key).Holds.Choices[index]
}

// Alternatives lists two or more words as "a, b or c".
func Alternatives(words []string) string {
	return strings.Join(words[:len(words)-1], ", ") + " or " + words[len(words)-1]
}

// Get reads a key with parse, which also reads its default.
func Get[T any](s Settings, key string, parse Parser[T]) (v T) {
	given := Optional(s, key, parse)
	if given != nil {
		return *given
	}
	usual := s.Spec(key).Default
	if usual == "" {
		return v
	}
	v, err := parse(&Node{Value: usual})
	if err != nil {
		panic(fmt.Sprintf("the table's default for %s is wrong: %v", key, err))
	}
	return v
}

// Optional reads a key with parse, or gives nil.
func Optional[T any](s Settings, key string, parse Parser[T]) *T {
	n := s.Value(key)
	if n == nil {
		return nil
	}
	v, ok := Scalar(s.r, n, key, parse)
	if !ok {
		return nil
	}
	return &v
}

// misplaced maps a key that people expect, or that belongs elsewhere, to the one that does its job.
var misplaced = map[string]string{
	"if": "when", "when": "if", "condition": "when", "members": "fields", "properties": "fields",
	"rpcs": "calls", "parent": "extends", "base": "extends", "description": "doc", "comment": "doc",
	"min": "range", "step": "precision", "items": "of", "value": "default", "size": "length", "type": "kind",
	"kind": "type", "min_version": "oldest_version", "ping": "latency", "delay": "latency", "bandwidth": "budget",
}
