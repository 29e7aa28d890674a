package table

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// maxUpperRows is how many rows above the header may add to the names of its columns.
const maxUpperRows = 6

var (
	// unitSuffix matches the unit in `Time (ms)`, `Time [s]` and `x/m`.
	unitSuffix = regexp.MustCompile(`^(.*\S)\s*(?:[(\[]([^()\[\]]*[^()\[\]\d][^()\[\]]*)[)\]]|/(m|cm|mm|s|ms|deg|rad))$`)
	unitWord   = regexp.MustCompile(`(?i)^([(\[].*[)\]]|[mcknuµ]?[ms]|sec(onds?)?|min|h|hh:mm.*|deg(rees)?|°.?|rad(ians)?|[-%g]|ft|yd|` +
		`k[mp]h|mph|kts?|rpm|hz|kpa|psi|bar|[a-zµ°]{1,4}/[a-z]{1,3}(\^?[23²³])?)$`)
	// numberedAxis matches the X1, Y1, Z1, X2 of motion capture files.
	numberedAxis = regexp.MustCompile(`^[XYZ]\d+$`)
	// serial matches labels that tell people nothing.
	serial = regexp.MustCompile(`^(\d*|[0-9A-Fa-f]{16,})$`)
)

// cutUnit splits a header into its name and its unit, if it has one.
func cutUnit(header string) (name, unit string) {
	parts := unitSuffix.FindStringSubmatch(header)
	if parts == nil {
		return header, ""
	}
	return parts[1], parts[2] + parts[3]
}

// looseName is the form in which names are compared when no column has the exact one.
func looseName(text string) string {
	name, _ := cutUnit(strings.TrimSpace(strings.TrimLeft(text, "#")))
	return strings.ToLower(name)
}

// isUnits reports whether most of a row's cells that are filled are units, and none is a value.
func isUnits(row Row) bool {
	units, others := 0, 0
	for _, c := range row {
		switch {
		case unitWord.MatchString(c.text):
			units++
		case IsValue(c.text):
			return false
		case filled(c):
			others++
		}
	}
	return units > others
}

// nameColumns gives each column a name that no other has.
func (t *Table) nameColumns(l layout) {
	headers, names := make([]string, t.width), make([]string, t.width)
	if l.header != NoHeader {
		for i := range headers {
			headers[i] = l.lines[l.header].at(i).text
		}
		names = l.qualify(slices.Clone(headers))
		t.spread(names)
	}
	uses := countUses(names)
	for i, name := range names {
		c := &Column{Name: name, header: headers[i], index: i}
		if name == "" || uses[name] > 1 {
			c.Name, c.Unnamed = numberedName(i), true
		}
		c.Label, c.Unit = cutUnit(c.Name)
		if l.units > 0 && c.Unit == "" {
			c.Unit = strings.Trim(l.lines[l.units].at(i).text, "()[]")
		}
		t.Columns = append(t.Columns, c)
	}
	t.splitTuples()
	t.index = indexColumns(t.Columns)
}

func numberedName(index int) string { return "column " + strconv.Itoa(index+1) }

func countUses(names []string) map[string]int {
	uses := map[string]int{}
	for _, name := range names {
		if name != "" {
			uses[name]++
		}
	}
	return uses
}

// qualify puts the labels of the rows above the header before names that repeat, until none does: X under Position
// under Head becomes `Head Position X`. A label stands for the empty cells to its right too.
func (l layout) qualify(names []string) []string {
	if l.header > 0 && names[0] == "" && slices.ContainsFunc(names, numberedAxis.MatchString) {
		for i, name := range names {
			if numberedAxis.MatchString(name) {
				names[i] = name[:1]
			} else if name == "" {
				names[i] = l.lines[l.header-1].at(i).text
			}
		}
	}
	uses := countUses(names)
	var repeated []int
	for i, name := range names {
		if uses[name] > 1 {
			repeated = append(repeated, i)
		}
	}
	if len(repeated) == 0 {
		return names
	}
	for above := l.header - 1; above >= max(0, l.header-maxUpperRows) && !l.lines[above].isBlank(); above-- {
		row := l.lines[above]
		if !labelsColumns(row, repeated) {
			continue
		}
		label := ""
		for i := repeated[0]; i < len(names); i++ {
			if filled(row.at(i)) {
				label = row.at(i).text
			}
			if label != "" && names[i] != "" && (uses[names[i]] != 1 || i <= repeated[len(repeated)-1] || filled(row.at(i))) {
				names[i] = label + " " + names[i]
			}
		}
		uses = countUses(names)
		if !slices.ContainsFunc(repeated, func(i int) bool { return uses[names[i]] > 1 }) {
			break
		}
	}
	return names
}

// labelsColumns reports whether a row above the header gives those columns labels that people would know them by.
func labelsColumns(row Row, columns []int) bool {
	for _, c := range row[:min(len(row), columns[0])] {
		if strings.EqualFold(c.text, "id") || strings.EqualFold(c.text, "parent") {
			return false
		}
	}
	return slices.ContainsFunc(columns, func(i int) bool { return !serial.MatchString(row.at(i).text) })
}

// spread shares a name with the one or two unnamed columns of numbers after it, as their axes: `Ball` becomes
// `Ball x` and `Ball y`.
func (t *Table) spread(names []string) {
	used := 0 // columns up to the last that holds a number
	for _, row := range t.Rows[:min(len(t.Rows), sampleLines)] {
		for i := min(len(row), len(names)) - 1; i >= used; i-- {
			if IsValue(row[i].text) || strings.EqualFold(row[i].text, "nan") {
				used = i + 1
			}
		}
	}
	for i := 0; i < used; {
		name, span := names[i], 1
		for i+span < used && names[i+span] == "" {
			span++
		}
		if name != "" && (span == 2 || span == 3) {
			for axis := range span {
				names[i+axis] = name + " " + axisNames[axis]
			}
		}
		i += span
	}
}
