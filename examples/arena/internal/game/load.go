package game

import "github.com/repwright/repwright/schema"

// Load returns the schema in a file, such as a tuned design, or the built-in one if path is empty.
func Load(path string) (*schema.Schema, error) {
	if path == "" {
		return Schema()
	}
	return schema.Load(path)
}
