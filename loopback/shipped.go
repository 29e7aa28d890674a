package loopback

import (
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/schema"
)

// shippedSchemas loads the `schema` of each of a scenario's groups of clients that has one, by the group's name.
func shippedSchemas(d *model.Design, scenario *model.Scenario) (map[string]*schema.Schema, error) {
	schemas := map[string]*schema.Schema{}
	for _, group := range scenario.Clients {
		if group.Schema == "" {
			continue
		}
		s, problems := schema.CheckFile(d.SchemaPath(group))
		if s == nil {
			here := schema.Problem{
				File: d.File, Line: group.SchemaPos.Line, Column: group.SchemaPos.Column, Severity: schema.SeverityError,
				Message: "the schema of " + group.Name + " cannot be loaded",
			}
			return nil, append(schema.Problems{here}, problems.Errors()...)
		}
		schemas[group.Name] = s
	}
	return schemas, nil
}
