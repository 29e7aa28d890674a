package capturefile

import (
	"fmt"

	"github.com/repwright/repwright/internal/inspect/journal"
	"github.com/repwright/repwright/internal/unit"
)

// maxRosterMemory bounds the bytes of a file's roster and object names, which stay in memory while it is open.
const maxRosterMemory = 256 << 20

// A rosterSubject is what a record of the roster speaks of.
type rosterSubject struct {
	kind journal.Kind
	conn unit.ConnID
	name string // of a client that has no connection yet
}

func (f *File) readRoster(h header) error {
	records, _, err := f.records(f.indexed, h)
	for _, r := range records {
		if f.addToRoster(r) {
			f.rosterMemory += journal.RecordMemory + len(r.Name) + len(r.Group)
		}
		if f.rosterMemory > maxRosterMemory {
			return fmt.Errorf("cannot play %s: its lists of clients and of objects' names take more than %d MiB", f.name, maxRosterMemory>>20)
		}
	}
	return err
}

// addToRoster keeps a record if it says something new, and reports whether it did.
func (f *File) addToRoster(r journal.Record) bool {
	if r.Kind == journal.ObjectNamed {
		group, known := f.ObjectNames[r.Name]
		f.ObjectNames[r.Name] = r.Group
		return !known || group != r.Group
	}
	subject := rosterSubject{kind: r.Kind, conn: r.Conn}
	if r.Conn == 0 {
		subject.name = r.Name
	}
	last, known := f.lastOfRoster[subject]
	if known && repeats(r, f.Roster[last]) {
		return false
	}
	r.Data = nil
	f.lastOfRoster[subject] = len(f.Roster)
	f.Roster = append(f.Roster, r)
	return true
}

// Settling returns the tick on which a captured scenario's duration was over, if the capture has one.
func (f *File) Settling() (tick unit.Tick, found bool) {
	last, found := f.lastOfRoster[rosterSubject{kind: journal.Settling}]
	if !found {
		return 0, false
	}
	return f.Roster[last].Tick, true
}

// repeats reports whether a record adds nothing to the last one on its subject.
func repeats(r, last journal.Record) bool {
	return r.Kind == journal.Joined || r.Kind == journal.ClientNamed && r.Name == last.Name && r.Group == last.Group
}
