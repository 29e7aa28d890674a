package guess

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/tracepath"
	"github.com/repwright/repwright/internal/text/yamledit"
)

// yaml is a design being written.
type yaml struct{ strings.Builder }

func (y *yaml) line(depth int, format string, args ...any) {
	fmt.Fprintf(y, "%s%s\n", strings.Repeat("  ", depth), fmt.Sprintf(format, args...))
}

// write returns the design, for the trace at path.
func (im *importer) write(path string) []byte {
	var y yaml
	y.line(0, "# Imported from a trace. The ranges are those of this recording: widen them to your game's.")
	y.line(0, "format: 1")
	y.line(0, "tick_rate: %d\n", im.tickRate)
	enums := im.writeEnums(&y)

	class := yamledit.Scalar(im.className())
	y.line(0, "classes:")
	y.line(1, "%s:", class)
	facing := slices.IndexFunc(im.fields, (*field).isFacing)
	if facing >= 0 {
		y.line(2, "facing: %s", yamledit.Scalar(im.fields[facing].name))
	}
	y.line(2, "fields:")
	for _, f := range im.fields {
		y.line(3, "%s: %s", yamledit.Scalar(f.name), f.typeText(enums[f]))
	}

	y.line(0, "\nscenarios:")
	y.line(1, "recording:")
	y.line(2, "clients:")
	y.line(3, "- {name: watcher, budget: 100mbit}") // so that the figures are the recording's, not the budget's
	y.line(2, "objects:")
	y.line(3, "- name: %s", yamledit.Scalar(strings.ToLower(im.className())))
	y.line(4, "class: %s", class)
	y.line(4, "trace:")
	y.line(5, "file: %s", yamledit.Scalar(tracepath.Relative(path, filepath.Dir(im.options.Design))))
	im.writeKeys(&y)
	y.line(5, "columns:")
	for _, f := range im.fields {
		y.line(6, "%s: %s", yamledit.Scalar(f.name), f.columnsText())
	}
	return []byte(y.String())
}

// writeEnums names each enum after its field.
func (im *importer) writeEnums(y *yaml) map[*field]string {
	names, used := map[*field]string{}, map[string]bool{im.className(): true}
	for _, f := range im.fields {
		if f.enum == nil {
			continue
		}
		if len(names) == 0 {
			y.line(0, "enums:")
		}
		name := ""
		for part := range strings.SplitSeq(f.name, "_") {
			letters := []rune(part)
			if len(letters) > 0 {
				name += string(unicode.ToUpper(letters[0])) + string(letters[1:])
			}
		}
		for used[name] || name == "" {
			name += "Kind"
		}
		names[f], used[name] = yamledit.Scalar(name), true
		y.line(1, "%s: %s", names[f], list(f.enum))
	}
	if len(names) > 0 {
		y.line(0, "")
	}
	return names
}

func (f *field) isFacing() bool {
	return f.kind == model.Quat || f.kind == model.Rotator || f.kind == model.Angle && headings.hasAny(f.axes[0].words)
}

func (f *field) typeText(enum string) string {
	options := f.options
	if f.name == positionName && len(f.axes) > 1 {
		options = append(options, "predict: linear")
	}
	switch {
	case enum != "":
		return enum
	case len(options) == 0:
		return f.kind.String()
	}
	return fmt.Sprintf("{type: %s, %s}", f.kind, strings.Join(options, ", "))
}

func (f *field) columnsText() string {
	from := oneOrList(f.headers())
	if f.scale == nil {
		return from
	}
	if f.origin != nil {
		from += ", origin: " + numbers(f.origin)
	}
	return fmt.Sprintf("{from: %s, scale: %s}  # %s", from, numbers(f.scale), f.conversion)
}

func (im *importer) writeKeys(y *yaml) {
	spec := &im.spec
	key := func(needed bool, name string, value any) {
		if needed {
			y.line(5, "%s: %v", name, value)
		}
	}
	key(spec.HeaderLine != 1, "header", max(spec.HeaderLine, 0))
	key(spec.Decimal != model.FoundMark, "decimal", spec.Decimal)
	key(len(spec.Missing) > 0, "missing", list(spec.Missing))
	key(spec.SkipBadRows, "bad_rows", "skip")
	key(true, "time", oneOrList(spec.Time))
	key(spec.TimeUnit != model.StatedUnit, "time_unit", spec.TimeUnit)
	key(spec.FrameRate > 0, "frame_rate", decimal(spec.FrameRate))
	key(spec.SpreadRows, "same_time", "spread")
	key(true, "start", "first_row")
	key(spec.ByFrame, "step", "frame")
	key(len(spec.IDs) == 0, "id", oneOrList(spec.ID))
	key(len(spec.IDs) > 0, "ids", list(spec.IDs))
	key(spec.LeaveAfter > 0, "leave_after", decimal(float64(spec.LeaveAfter.Microseconds())/1000)+"ms")
	key(spec.YUp, "up", "y")
}

func list(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = yamledit.Scalar(text)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

func oneOrList(texts []string) string {
	switch len(texts) {
	case 0:
		return "null"
	case 1:
		return yamledit.Scalar(texts[0])
	}
	return list(texts)
}

func numbers(values []float64) string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = decimal(v)
	}
	return oneOrList(texts)
}
