// Package suggest finds what a mistyped name was meant to be.
package suggest

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// longest bounds the words that are compared, since the cost is the product of two lengths.
const longest = 128

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

// Closest returns the known name that word most likely stands for, or "" if none is near. Case and
// separators count for nothing; of equally near names the first wins.
func Closest(word string, known []string) string {
	if word == "" || len(word) > longest {
		return ""
	}
	folded := fold(word)
	best, least := "", max(1, (utf8.RuneCountInString(folded)+1)/3)+1
	for _, name := range known {
		if name == word || len(name) > longest {
			continue
		}
		d := distance(folded, fold(name))
		if d < least {
			best, least = name, d
		}
	}
	return best
}

// Hint returns `; did you mean "x"?`, to end a message with, or "".
func Hint(word string, known []string) string {
	name := Closest(word, known)
	if name != "" {
		return fmt.Sprintf("; did you mean %q?", name)
	}
	return ""
}

func fold(s string) string { return strings.ToLower(separators.Replace(s)) }

// distance is the edit distance, save that two swapped letters count as one slip, and so does a word cut
// short or spelled out ("pos", "boolean").
func distance(a, b string) int {
	d := levenshtein.ComputeDistance(a, b)
	switch {
	case d == 2 && len(a) == len(b) && slices.Equal(letters(a), letters(b)):
		return 1
	case d > 1 && min(len(a), len(b)) >= 3 && (strings.HasPrefix(a, b) || strings.HasPrefix(b, a)):
		return min(2, (len(a)+1)/3)
	case d > 0 && d >= max(utf8.RuneCountInString(a), utf8.RuneCountInString(b)):
		return longest // nothing in common
	}
	return d
}

func letters(s string) []rune { return slices.Sorted(slices.Values([]rune(s))) }
