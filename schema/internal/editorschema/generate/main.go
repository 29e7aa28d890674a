// Command generate writes the JSON Schema of design files to the path that it is given.
package main

import (
	"log"
	"os"

	"github.com/repwright/repwright/schema/internal/editorschema"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: generate FILE")
	}
	text, err := editorschema.JSON()
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(os.Args[1], text, 0o644); err != nil {
		log.Fatal(err)
	}
}
