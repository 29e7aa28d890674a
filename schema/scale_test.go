package schema_test

import (
	"fmt"
	"testing"

	"github.com/repwright/repwright/schema"
)

// largeDesign has ten fields in each class, with conditions, a struct, a call and a base class.
func largeDesign(classes int) []byte {
	return []byte(`format: 1
client: {team: Team}
enums: {Team: [red, blue]}
types: {Position: {type: vec3, range: [-512, 512], precision: 0.01}}
structs: {Item: {fields: {id: {type: int, range: [0, 999]}, count: {type: int, range: [0, 99], if: id > 0}}}}
classes:
  Base: {relevance: {within: 100}}
` + numbered(classes, `  Class#:
    extends: Base
    priority: "health < 20 ? 5 : 1"
    fields:
      position: {type: Position, predict: linear, smooth: true}
      velocity: {type: Position, range: [-64, 64]}
      yaw: {type: angle, bits: 10}
      team: {type: Team, when: initial_only}
      health: {type: int, range: [0, 100], default: 100, notify: true, save: true}
      ammo: {type: int, range: [0, 255], when: owner_only}
      order: {type: string, max: 32, when: team == client.team && health > 0}
      items: {type: array, of: Item, max: 16}
      target: {type: ref, of: Class#}
      alive: {type: bool, derive: health > 0}
    calls:
      Use: {to: server, args: {item: Item}}
`))
}

func BenchmarkCheck(b *testing.B) {
	for _, classes := range []int{500, 5000} {
		b.Run(fmt.Sprintf("classes=%d/fields=%d", classes, 10*classes), func(b *testing.B) {
			src := largeDesign(classes)
			b.SetBytes(int64(len(src)))
			b.ReportAllocs()
			for b.Loop() {
				if _, problems := schema.Check("large.yaml", src); len(problems) > 0 {
					b.Fatal(problems[0])
				}
			}
		})
	}
}
