// Package script turns a scenario's traces into what a scene plays: lives of objects, and writes to their fields,
// each on its tick.
package script

import (
	"fmt"
	"maps"
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback/internal/tracefile"
)

// Script is one trace, ready to play. It never changes. Its ticks count from the group's `spawn`.
type Script struct {
	IDs     []string
	Members map[string]int       // the index of each id
	Lives   [][]Life             // by member, in order; each has at least one
	Writes  []Write              // in order of tick
	Columns []*model.TraceColumn // those that are played
	Length  unit.Tick            // of its clock
}

// MostAlive returns the most ids that are there at once.
func (script *Script) MostAlive() int {
	changes := map[unit.Tick]int{}
	for _, lives := range script.Lives {
		for _, life := range lives {
			changes[life.First]++
			if !life.Stays {
				changes[life.Last+1]--
			}
		}
	}
	alive, most := 0, 0
	for _, tick := range slices.Sorted(maps.Keys(changes)) {
		alive += changes[tick]
		most = max(most, alive)
	}
	return most
}

// Life is a stretch of a trace for which an id is there.
type Life struct {
	First, Last unit.Tick
	Stays       bool // it is there at the trace's end
}

// Write gives a value to a field of a member.
type Write struct {
	Tick   unit.Tick
	Member int
	Column *model.TraceColumn
	Value  value.Value // for a ref, the id or name as text
}

// Set is the scripts of a scenario.
type Set struct {
	Scripts  map[*model.ObjectGroup]*Script
	Errors   []stage.Note // a group that has one has no script
	Warnings []stage.Note
}

// source is a group's trace on its way to becoming a script.
type source struct {
	group    *model.ObjectGroup
	columns  []*model.TraceColumn
	file     *tracefile.Trace
	schedule *tracefile.Schedule
}

// Load reads every trace of a scenario.
func Load(d *model.Design, scenario *model.Scenario) *Set {
	set := &Set{Scripts: map[*model.ObjectGroup]*Script{}}
	var sources []*source
	for _, group := range scenario.Objects {
		if group.Trace == nil {
			continue
		}
		s, err := open(d, group)
		if err != nil {
			set.fail(group, err)
			continue
		}
		sources = append(sources, s)
	}
	sources = set.schedule(sources, unit.TickRate(d.TickRate))
	for _, s := range sources {
		script, err := set.build(d, s)
		if err != nil {
			set.fail(s.group, err)
			continue
		}
		set.Scripts[s.group] = script
	}
	set.warnOfDrift(sources)
	return set
}

func (set *Set) fail(g *model.ObjectGroup, err error) {
	set.Errors = append(set.Errors, stage.Note{Pos: g.Trace.Pos, Message: fmt.Sprintf("trace %s: %v", g.Trace.File, err)})
}

// Warn adds a warning about a group's trace.
func (set *Set) Warn(g *model.ObjectGroup, format string, args ...any) {
	set.Warnings = append(set.Warnings, stage.Note{Pos: g.Trace.Pos, Message: "trace " + g.Trace.File + ": " + fmt.Sprintf(format, args...)})
}

func open(d *model.Design, group *model.ObjectGroup) (*source, error) {
	table, err := tracefile.Load(d.TracePath(group.Trace), group.Trace)
	if err != nil {
		return nil, err
	}
	s := &source{group: group}
	for i := range group.Trace.Columns {
		s.columns = append(s.columns, &group.Trace.Columns[i])
	}
	if group.Trace.ByName {
		s.columns = matchByName(group, table)
	}
	s.file, err = tracefile.Read(table, group.Trace, s.use())
	return s, err
}

func (s *source) use() (use tracefile.Use) {
	var position []string
	for _, column := range s.columns {
		kind := column.Type().Kind
		if kind.Axes() > 0 || kind == model.Int {
			use.Numbers = append(use.Numbers, column.Headers...)
		}
		if slices.Equal(column.Path, s.group.Class.Position) {
			position = column.Headers
		}
		if len(s.group.Trace.IDs) > 0 {
			use.Presence = append(use.Presence, tracefile.PerID(column.Headers)...)
		}
	}
	if len(s.group.Trace.IDs) == 0 || len(tracefile.PerID(position)) > 0 {
		use.Presence = position
	}
	return use
}

func (set *Set) build(d *model.Design, s *source) (*Script, error) {
	feeds, err := set.feeds(d, s)
	if err != nil {
		return nil, err
	}
	file := s.file
	script := &Script{
		IDs: file.IDs, Members: map[string]int{}, Lives: make([][]Life, len(file.IDs)),
		Length: s.schedule.Tick(s.schedule.Times[len(s.schedule.Times)-1]) + 1,
	}
	for member, id := range file.IDs {
		script.Members[id] = member
	}
	for _, f := range feeds {
		script.Columns = append(script.Columns, f.column)
	}
	if err := script.addRows(s, feeds); err != nil {
		return nil, err
	}
	if file.Skipped > 0 {
		set.Warn(s.group, "skipped %s, the first at %v", figure.Count(file.Skipped, "row"), file.FirstSkipped)
	}
	return script, nil
}

func (script *Script) addRows(s *source, feeds []*feed) error {
	// A gap of exactly leave_after is no longer than it, whatever a float64 makes of the two times.
	const tolerance = 1e-6
	leaveAfter, end := s.group.Trace.LeaveAfter.Seconds(), s.schedule.Times[len(s.schedule.Times)-1]
	seen := make([]float64, len(script.IDs)) // the time of each member's latest row
	for i := range s.file.Rows {
		row := &s.file.Rows[i]
		tick, lives := s.schedule.Tick(row.Seconds), script.Lives[row.Object]
		returns := len(lives) > 0 && leaveAfter > 0 && row.Seconds-seen[row.Object] > leaveAfter+tolerance &&
			tick > lives[len(lives)-1].Last
		if len(lives) == 0 || returns {
			lives = append(lives, Life{First: tick})
		}
		life := &lives[len(lives)-1]
		life.Last, life.Stays = tick, row.Seconds == end
		script.Lives[row.Object], seen[row.Object] = lives, row.Seconds

		for _, f := range feeds {
			given, err := f.read(row)
			if err != nil {
				return err
			}
			if given || returns && f.given[row.Object] { // an empty cell holds, over an absence too
				script.Writes = append(script.Writes, Write{tick, row.Object, f.column, f.value(row.Object)})
			}
		}
	}
	return nil
}
