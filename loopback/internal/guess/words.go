package guess

import (
	"regexp"
	"slices"
	"strings"
)

// word is a part of a column's name.
type word struct {
	text       string // in lower case
	start, end int    // bytes into the name
}

// wordPattern parts pos_x, posX, PosX, POS X, GPSTime and player12.
var wordPattern = regexp.MustCompile(`\p{Lu}+[\p{Ll}\p{Lo}]*|[\p{Ll}\p{Lo}]+|\p{Nd}+`)

// capitalsThenWord matches GPSTime and XPos, in which the last capital starts a word.
var capitalsThenWord = regexp.MustCompile(`^(\p{Lu}+)\p{Lu}\p{Ll}`)

func wordsOf(name string) (words []word) {
	add := func(start, end int) { words = append(words, word{strings.ToLower(name[start:end]), start, end}) }
	for _, span := range wordPattern.FindAllStringIndex(name, -1) {
		start := span[0]
		parts := capitalsThenWord.FindStringSubmatch(name[start:span[1]])
		if parts != nil {
			add(start, start+len(parts[1]))
			start += len(parts[1])
		}
		add(start, span[1])
	}
	return words
}

// vocabulary is a set of words.
type vocabulary map[string]bool

func vocabularyOf(lists ...string) vocabulary {
	v := vocabulary{}
	for _, w := range strings.Fields(strings.Join(lists, " ")) {
		v[w] = true
	}
	return v
}

// hasAny reports whether one of the words is in the vocabulary.
func (v vocabulary) hasAny(words []word) bool {
	return slices.ContainsFunc(words, func(w word) bool { return v[w.text] })
}

// without returns the words that are not in the vocabulary.
func (v vocabulary) without(words []word) []word {
	return slices.DeleteFunc(slices.Clone(words), func(w word) bool { return v[w.text] })
}

func joinWords(words []word, between string) string {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = w.text
	}
	return strings.Join(texts, between)
}
