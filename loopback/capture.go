package loopback

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/text/tracepath"
	"github.com/repwright/repwright/internal/text/yamledit"
	"github.com/repwright/repwright/loopback/internal/playback"
)

// CaptureDesign returns a design file that holds a capture's own schema, and a scenario that plays the capture.
// It is how to play a capture whose design is not at hand: parse the result, and pass that to [Start].
// folder is where the design file would be, which the capture's path is relative to.
func CaptureDesign(path, folder string) ([]byte, error) {
	exported, err := playback.Schema(path)
	if err != nil {
		return nil, err
	}
	file := yamledit.Parse(exported)
	types := yamledit.Path{"types"}
	if file.Get(types) != nil { // an exported field spells its type out, so each of these would be warned of as unused
		if err := file.Delete(types); err != nil {
			return nil, err
		}
	}
	var design strings.Builder
	for line := range strings.Lines(file.Text()) {
		if !strings.HasPrefix(line, "#") && !strings.HasPrefix(line, "fingerprint:") { // these are for a file that is not edited
			design.WriteString(line)
		}
	}
	fmt.Fprintf(&design, "\nscenarios:\n  %s:\n    capture: %s\n", playedName, yamledit.Scalar(tracepath.Relative(path, folder)))
	return []byte(design.String()), nil
}

// playedName is the name of the scenario that only plays a capture.
const playedName = "capture"

// playbackOf returns what to play, or nil if the scenario is a script.
func playbackOf(d *model.Design, scenario *model.Scenario, o *Options) (*playback.Config, error) {
	switch {
	case o.From < 0 || o.For < 0:
		return nil, stage.Mistake("a time in a capture cannot be negative")
	case o.Play == "" && scenario.Capture == nil && (o.From > 0 || o.For > 0):
		return nil, stage.Mistake("only a capture can be played in part, and the scenario %s has none", scenario.Name)
	case o.Play == "" && scenario.Capture == nil:
		return nil, nil
	}
	c := &playback.Config{
		Path: o.Play, From: o.From, For: cmp.Or(o.For, scenario.Duration), Follow: o.Follow, Simulate: o.NeverExact,
		Wire: o.Wire,
	}
	key := scenario.Capture
	if key != nil {
		c.Path, c.From = cmp.Or(c.Path, d.CapturePath(key)), cmp.Or(c.From, key.From)
		c.Link, c.Budget = key.Link, key.Budget
	}
	return c, nil
}
