package cli

import (
	"errors"
	"math"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/loopback"
)

// scenarioFlags are the flags of the commands that play a scenario.
type scenarioFlags struct {
	cmd  *cobra.Command
	name string
	seed int64
	wire wireFlag

	play         string
	from, length timeFlag
}

func (f *scenarioFlags) add(cmd *cobra.Command) {
	f.cmd = cmd
	cmd.Flags().StringVar(&f.name, "scenario", "", "the scenario to play (default: the first)")
	cmd.Flags().Int64Var(&f.seed, "seed", 0, "a seed in place of the scenario's")
}

func (f *scenarioFlags) options(app *app) loopback.Options {
	o := loopback.Options{Scenario: f.name, Extensions: app.extensions, Wire: engine.Wire(f.wire)}
	o.Play, o.From, o.For = f.play, time.Duration(f.from), time.Duration(f.length)
	if f.cmd.Flags().Changed("seed") {
		o.Seed = &f.seed
	}
	return o
}

// blameUsage makes wrong usage of a request for what the design lacks, and returns other errors as they are.
func blameUsage(err error) error {
	_, mistaken := errors.AsType[*stage.RequestError](err)
	if mistaken {
		return usageError{err}
	}
	return err
}

// wireFlag is the number of a wire, or 0 for the newest that both ends have.
type wireFlag engine.Wire

func (w *wireFlag) add(cmd *cobra.Command) {
	cmd.Flags().Var(w, "wire", "speak this wire, 1 or 2 (default: the newest that both ends have)")
}

func (w *wireFlag) Type() string { return "number" }

func (w *wireFlag) String() string { return strconv.Itoa(int(*w)) }

func (w *wireFlag) Set(text string) error {
	number, err := strconv.Atoi(text)
	if err != nil || number < 1 || number > 2 {
		return errors.New("the wires are 1 and 2")
	}
	*w = wireFlag(number)
	return nil
}

// timeFlag is a time that is not negative. A bare number is seconds.
type timeFlag time.Duration

func (t *timeFlag) Type() string { return "time" }

func (t *timeFlag) String() string {
	if *t == 0 {
		return ""
	}
	return time.Duration(*t).String()
}

func (t *timeFlag) Set(text string) error {
	if seconds, err := strconv.ParseFloat(text, 64); err == nil && !math.IsNaN(seconds) {
		text += "s"
	}
	d, err := time.ParseDuration(text)
	if err != nil || d < 0 {
		return errors.New("it takes a time such as 2s, 250ms or 1m30s")
	}
	*t = timeFlag(d)
	return nil
}
