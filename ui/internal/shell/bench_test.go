package shell

import (
	"fmt"
	"strings"
	"testing"

	"github.com/repwright/repwright/examples/designs"
	"github.com/repwright/repwright/ui/internal/form"
)

func manyFields(classes, fields int) string {
	var text strings.Builder
	text.WriteString("format: 1\nclasses:\n")
	for c := range classes {
		fmt.Fprintf(&text, "  Class%d:\n    fields:\n", c)
		for f := range fields {
			fmt.Fprintf(&text, "      field%d: {type: float, range: [0, %d], precision: 0.1}\n", f, f+1)
		}
	}
	// A scenario of its own, so that the run beside the edits is the same small one for every size.
	return text.String() + "scenarios:\n  idle: {duration: 1s, clients: [a]}\n"
}

// BenchmarkEditToStaticCosts times an edit until the sheet shows its bits, with the design running meanwhile.
func BenchmarkEditToStaticCosts(b *testing.B) {
	cases := append(designs.Examples(),
		designs.Design{Name: "100x50-fields", Source: manyFields(100, 50)},
		designs.Design{Name: "1x5000-fields", Source: manyFields(1, 5000)})
	for _, design := range cases {
		b.Run(design.Name, func(b *testing.B) {
			r := opened(b, design.Source)
			field, adding := r.work.Add(form.In(r.work.Item(), "fields"))
			if err := adding.Wait(); err != nil {
				b.Fatal(err)
			}
			r.wantSound()
			for bits := 1; b.Loop(); bits = bits%30 + 1 {
				edit := form.Edit{Op: form.Set, Place: field, Text: fmt.Sprintf("{type: int, range: [1, %d]}", 1<<bits)}
				if err := r.work.Apply("Change", "", edit).Wait(); err != nil {
					b.Fatal(err)
				}
				r.settle()
				if shown := r.cell(field[len(field)-1], bitsColumn); shown != fmt.Sprint(bits) {
					b.Fatalf("the sheet shows %s bits, want %d", shown, bits)
				}
			}
		})
	}
}
