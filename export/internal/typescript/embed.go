package typescript

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/describe"
	"github.com/repwright/repwright/internal/design/fingerprint"
	"github.com/repwright/repwright/internal/design/model"
)

// embedSchema returns the declaration of the runtime's ExportedSchema: see runtime/schema.ts.
func embedSchema(d *model.Design, customs []*model.Serializer) (string, error) {
	description, err := describe.Write(d, describe.Options{Own: true})
	if err != nil {
		return "", err
	}
	var lines []string
	for line := range slices.Chunk([]byte(base64.StdEncoding.EncodeToString(description)), 108) {
		lines = append(lines, quote(string(line)))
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

// customsOf returns the serializers of the custom types that reach a client.
func customsOf(d *model.Design) (customs []*model.Serializer) {
	for _, t := range typesOf(d) {
		if t.Serializer != nil {
			customs = append(customs, t.Serializer)
		}
	}
	return customs
}

// tall returns items between brackets, one under another.
func tall(open string, items []string, end string) string {
	if len(items) == 0 {
		return open + end
	}
	return open + "\n  " + strings.ReplaceAll(strings.Join(items, ",\n"), "\n", "\n  ") + ",\n" + end
}
