package typescript

import (
	"fmt"
	"slices"
	"strings"

	"github.com/repwright/repwright/export/internal/clientcode"
	"github.com/repwright/repwright/internal/design/fingerprint"
	"github.com/repwright/repwright/internal/design/model"
)

// embedSchema returns the declaration of the runtime's ExportedSchema: see runtime/schema.ts.
func embedSchema(d *model.Design, customs []*model.Serializer) (string, error) {
	lines, err := clientcode.Description(d)
	if err != nil {
		return "", err
	}
	for i, line := range lines {
		lines[i] = quote(line)
	}
	entries := []string{"description:\n  " + strings.Join(lines, " +\n  "), "identity: " + identity(d, nil)}

	var withLike []string
	for _, s := range customs {
		if s.Like != nil && !slices.Contains(withLike, quote(s.Name)) {
			withLike = append(withLike, quote(s.Name))
		}
	}
	if len(withLike) > 0 {
		standsIn := func(s *model.Serializer) bool { return slices.Contains(withLike, quote(s.Name)) }
		standIns := []string{"names: [" + strings.Join(withLike, ", ") + "]", "identity: " + identity(d, standsIn)}
		entries = append(entries, "standIns: "+tall("{", standIns, "}"))
	}
	return "const exportedSchema: ExportedSchema = " + tall("{", entries, "};\n"), nil
}

func identity(d *model.Design, standsIn func(*model.Serializer) bool) string {
	sum, parts := fingerprint.Of(d, standsIn)
	var entries []string
	for _, p := range parts {
		entries = append(entries, fmt.Sprintf("[%s, %#x]", quote(p.Name), p.Sum))
	}
	return tall("{", []string{"fingerprint: " + quote(sum.String()), "parts: " + tall("[", entries, "]")}, "}")
}

// tall returns items between brackets, one under another.
func tall(open string, items []string, end string) string {
	if len(items) == 0 {
		return open + end
	}
	return open + "\n  " + strings.ReplaceAll(strings.Join(items, ",\n"), "\n", "\n  ") + ",\n" + end
}
