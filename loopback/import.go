package loopback

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/loopback/internal/guess"
	"github.com/repwright/repwright/loopback/internal/script"
	"github.com/repwright/repwright/schema"
)

// NoColumn says that the file has no such column, as the one name in [ImportOptions.Time], ID or Position. Its
// value is "none".
const NoColumn = guess.None

// ImportOptions corrects what [ImportTrace] would guess. With the zero value it guesses everything.
type ImportOptions struct {
	// Design is where the design will be saved, since it names the trace by a relative path.
	Design string
	// Class names the design's class. The default is Body.
	Class string
	// Header is the line that names the columns, from 1, or 0 if there is none.
	Header *int
	// Decimal is point or comma.
	Decimal string
	// Time is the column of times, or a column of dates and one of clock times.
	Time []string
	// TimeUnit is s, ms, us, ns, min, days or hhmmss.
	TimeUnit string
	// FrameRate says that the time counts frames, this many a second.
	FrameRate float64
	// TickRate is the design's.
	TickRate int
	// ID is the columns that together say which object a row is about.
	ID []string
	// LeaveAfter is how long an object may have no row before it leaves. With 0 it never does.
	LeaveAfter *time.Duration
	// Position is two or three columns.
	Position []string
	// Up is the file's vertical axis: z or y. Empty means z too, but then a finding points out a y that looks vertical.
	Up string
	// Angles is degrees or radians. Empty or auto guesses.
	Angles string
	// Fields makes fields of columns.
	Fields []ImportField
	// Ignore is the columns to leave out.
	Ignore []string
}

// ImportField makes one field of a trace's columns.
type ImportField struct {
	Name string
	// Type is float, int, angle, bool or string for one column; vec2 for two; vec3, rotator or normal for three; and
	// quat for four. If it is empty, one column's type is guessed, and three columns are a vec3.
	Type    string
	Columns []string
}

func (o ImportOptions) forGuess() guess.Options {
	converted := guess.Options{
		Design: o.Design, Class: o.Class, Header: o.Header, Decimal: o.Decimal,
		Time: o.Time, TimeUnit: o.TimeUnit, FrameRate: o.FrameRate, TickRate: o.TickRate,
		ID: o.ID, LeaveAfter: o.LeaveAfter, Position: o.Position, Up: o.Up, Angles: o.Angles, Ignore: o.Ignore,
	}
	for _, field := range o.Fields {
		converted.Fields = append(converted.Fields, guess.AskedField(field))
	}
	return converted
}

// ImportResult is a design that plays a trace, and an account of how the trace was read.
type ImportResult struct {
	// Source is the design. Its first scenario plays the file to one client.
	Source   []byte          `json:"-"`
	Objects  int             `json:"objects"`
	TickRate int             `json:"tick_rate"`
	Ticks    int64           `json:"ticks"`
	Findings []ImportFinding `json:"findings"`
	Columns  []ImportColumn  `json:"columns"`
	// Notes are sentences about what will not play as one might expect.
	Notes []string `json:"notes"`
}

// ImportFinding is one guess about a file, or the option that replaced it.
type ImportFinding struct {
	// What is header, decimal, time, id, position, up, angles, tick-rate or leave-after.
	What string `json:"what"`
	Text string `json:"text"`
	// Others are the choices that were less likely.
	Others []string `json:"others,omitempty"`
}

// String returns the choice, and after it the others.
func (f ImportFinding) String() string {
	if len(f.Others) == 0 {
		return f.Text
	}
	return f.Text + " (or " + strings.Join(f.Others, "; ") + ")"
}

// ImportColumn is a column of the file, and what it was taken for.
type ImportColumn struct {
	Name    string   `json:"name"`
	Use     string   `json:"use"`
	Played  bool     `json:"played"`
	Samples []string `json:"samples"` // its first cells
}

// ImportTieError says that columns compete for the time or the id, and that none is likelier.
type ImportTieError struct {
	What    string // time or id
	Columns []string
}

func (e *ImportTieError) Error() string { return (*guess.Tie)(e).Error() }

// ImportTrace writes a design for a CSV file as its tool exported it. It changes no file. The result is never nil:
// beside an error it has no Source, and lists the columns if the file could be read, so that a user can choose.
func ImportTrace(path string, o ImportOptions) (*ImportResult, error) {
	found, err := guess.Design(path, o.forGuess())
	result := &ImportResult{Findings: []ImportFinding{}, Notes: append([]string{}, found.Notes...)}
	for _, finding := range found.Findings {
		result.Findings = append(result.Findings, ImportFinding(finding))
	}
	for _, column := range found.Columns {
		result.Columns = append(result.Columns, ImportColumn(column))
	}
	tie, ok := errors.AsType[*guess.Tie](err)
	if ok {
		err = (*ImportTieError)(tie)
	}
	if err == nil {
		err = result.tryOut(o.Design, found.Source)
	}
	if err != nil {
		return result, fmt.Errorf("%s: %w", path, err)
	}
	result.Source = found.Source
	return result, nil
}

// tryOut loads a design and its trace as a run will, and takes the figures from that.
func (i *ImportResult) tryOut(path string, source []byte) error {
	s, err := schema.Parse(path, source)
	problems, ok := errors.AsType[schema.Problems](err)
	if ok {
		return stage.Mistake("the design would not load: %s", problems[0].Message)
	}
	if err != nil {
		return err
	}
	design := model.Of(s)
	scenario := design.Scenarios[0]
	traces := script.Load(design, scenario)
	if len(traces.Errors) > 0 {
		return errors.New(traces.Errors[0].Message)
	}
	for _, warning := range traces.Warnings {
		i.Notes = append(i.Notes, "The "+warning.Message+".")
	}
	played := traces.Scripts[scenario.Objects[0]]
	i.Objects, i.TickRate, i.Ticks = len(played.IDs), design.TickRate, int64(played.Length)
	return nil
}
