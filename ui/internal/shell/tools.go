package shell

import (
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/repwright/repwright/export"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/textfile"
	"github.com/repwright/repwright/schema"
	"github.com/repwright/repwright/ui/internal/dialogs"
)

// exportRecord is what is remembered of a design's last export.
type exportRecord struct {
	dialogs.Target
	Schema string `json:"schema"` // as YAML, whatever the format was
}

// whenSound runs then once the document as it is now has been checked, or says why the design cannot be used.
func (s *Shell) whenSound(verb string, then func()) {
	s.work.Settle()
	s.work.WhenChecked(func() {
		if !s.work.Failed() {
			then()
			return
		}
		s.dialogs.Ask("Cannot "+verb+" yet", "The design has errors. Mend them first.",
			dialogs.Answer{Name: "Cancel"}, dialogs.Answer{Name: "Show Problems", Then: func() { s.showTab(problemsTab) }})
	})
}

// designPath returns the document's path, or the one that Save would suggest.
func (s *Shell) designPath() string { return filepath.Join(s.folder(), s.fileName()) }

func (s *Shell) export() {
	s.whenSound("export", func() {
		design, exported := s.designPath(), s.work.Schema()
		recordPath := s.statePath("exports")
		var last exportRecord
		if data, err := os.ReadFile(recordPath); err == nil {
			_ = json.Unmarshal(data, &last) // a damaged record is no record
		}
		before, _ := schema.Parse(last.Path, []byte(last.Schema)) // nil when there is none
		s.dialogs.Export(dialogs.Export{
			Schema: exported, Design: design, Last: last.Target, Before: before, Shipped: shippedSchemas(model.Of(exported)), Do: s.Do,
			Done: func(target dialogs.Target) {
				message := "Exported " + target.Path
				if err := writeRecord(recordPath, exportRecord{target, string(export.YAML(exported))}); err != nil {
					message += ", but cannot remember it for next time: " + err.Error()
				}
				s.status.say(message)
			},
		})
	})
}

// shippedSchemas loads each schema that the scenarios' clients run. A run reports those that cannot be loaded.
func shippedSchemas(d *model.Design) (schemas []*schema.Schema) {
	for _, path := range d.ShippedFiles() {
		shipped, err := schema.Load(path)
		if err == nil {
			schemas = append(schemas, shipped)
		}
	}
	return schemas
}

func writeRecord[Record exportRecord | []baseline](path string, record Record) error {
	data, err := json.Marshal(record)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return textfile.WriteAtomic(path, data)
}
