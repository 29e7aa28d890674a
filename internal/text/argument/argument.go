// Package argument reads the short texts that a user types both after a flag and into a box of the window.
package argument

import (
	"errors"
	"fmt"
	"strings"
)

// SplitValues cuts a list at the commas that are not inside brackets, so that a value can be [0, 10].
func SplitValues(list string) ([]string, error) {
	var values []string
	depth, start := 0, 0
	for i, r := range list + "," {
		switch {
		case strings.ContainsRune("[{(", r):
			depth++
		case strings.ContainsRune("]})", r):
			depth--
		case r == ',' && depth == 0:
			values, start = append(values, strings.TrimSpace(list[start:i])), i+1
		}
	}
	if depth != 0 {
		return nil, errors.New("the brackets in the list of values do not match")
	}
	return values, nil
}

// Field is loopback.ImportField.
type Field struct {
	Name    string
	Type    string
	Columns []string
}

// ParseField reads NAME=COLUMNS or NAME:TYPE=COLUMNS, with commas between the columns.
func ParseField(text string) (Field, error) {
	target, columns, found := strings.Cut(text, "=")
	name, typeName, _ := strings.Cut(target, ":")
	if !found || name == "" {
		return Field{}, fmt.Errorf("%q is not a field: write NAME=COLUMNS or NAME:TYPE=COLUMNS", text)
	}
	return Field{Name: name, Type: typeName, Columns: strings.Split(columns, ",")}, nil
}

// AngleUnits returns what the angles of an imported trace may be said to be in. The first leaves it to be guessed.
func AngleUnits() []string { return []string{"auto", "degrees", "radians"} }
