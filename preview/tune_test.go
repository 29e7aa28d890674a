package preview_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/repwright/repwright/internal/test/testgen"
	"github.com/repwright/repwright/preview"
	"github.com/repwright/repwright/schema"
)

// walkers is a design whose objects wander, with more fields for them.
func walkers(fields, drive string) string {
	return `format: 1   # a comment that stays
types:
  Trail: {type: array, length: 1, of: {type: vec2, range: [-500, 500], precision: 0.01, predict: none}}
structs:
  Motion:
    fields:
      at: {type: vec2, range: [-500, 500], precision: 0.01}
classes:
  Actor:
    fields:
      position: {type: vec2, range: [-5000, 5000], precision: 0.001}
  Walker:
    extends: Actor
    fields: {` + fields + `}
scenarios:
  walk:
    duration: 4s
    clients: [{name: watcher, link: {latency: 50ms}}]
    objects:
      - {name: walker, class: Walker, count: 20, move: {kind: wander, speed: 8, turn: 20}, drive: {` + drive + `}}
`
}

func tuned(t *testing.T, design string, o preview.TuneOptions) *preview.Tuning {
	t.Helper()
	tuning, err := preview.Tune(t.Context(), "walk.yaml", []byte(design), o)
	if err != nil {
		t.Fatal(err)
	}
	return tuning
}

// played returns a design's result and its log.
func played(t *testing.T, src []byte) (preview.ClientResult, string) {
	t.Helper()
	s, err := schema.Parse("walk.yaml", src)
	if err != nil {
		t.Fatal(err)
	}
	var log strings.Builder
	result, err := preview.Simulate(t.Context(), s, preview.SimOptions{Log: &log})
	if err != nil || !result.Converged {
		t.Fatal(err, result)
	}
	return result.Clients[0], log.String()
}

func proposalFor(t *testing.T, tuning *preview.Tuning, target string, advice bool) preview.Proposal {
	t.Helper()
	i := slices.IndexFunc(tuning.Proposals, func(p preview.Proposal) bool { return p.Target == target && p.Advice == advice })
	if i < 0 {
		t.Fatalf("nothing for %s in %+v; notes: %q", target, tuning.Proposals, tuning.Notes)
	}
	return tuning.Proposals[i]
}

func TestTuningLosesNothingAndReportsWhatARunSends(t *testing.T) {
	design := walkers("motion: Motion, trail: Trail, clock: int", `motion.at: position, trail: "[position]", clock: tick * 1000`)
	tuning := tuned(t, design, preview.TuneOptions{})
	before, log := played(t, []byte(design))
	after, tunedLog := played(t, tuning.Source)
	if tuning.Before != before.BytesDown || tuning.After != after.BytesDown || 20*tuning.After > 19*tuning.Before {
		t.Errorf("reported %d and %d bytes; runs send %d and %d", tuning.Before, tuning.After, before.BytesDown, after.BytesDown)
	}
	if log != tunedLog {
		t.Error("the client sees something else after tuning")
	}
	p := proposalFor(t, tuning, "Walker", false)
	alone, err := p.Apply([]byte(design))
	if err != nil {
		t.Fatal(err)
	}
	got, _ := played(t, alone)
	if math.Abs(float64(before.BytesDown-got.BytesDown-p.Saving)) > 0.02*float64(p.Saving) || !strings.HasPrefix(p.Text, "fitted: 4 tables") {
		t.Errorf("%s alone saves %d bytes, not %d", p.Text, before.BytesDown-got.BytesDown, p.Saving)
	}
	if tuning.HeldOutAfter >= tuning.HeldOutBefore || tuning.HeldOutBefore > tuning.Before*6/10 {
		t.Errorf("the second half goes from %d bytes to %d", tuning.HeldOutBefore, tuning.HeldOutAfter)
	}
	if again := tuned(t, string(tuning.Source), preview.TuneOptions{}); string(again.Source) != string(tuning.Source) {
		t.Errorf("tuning again changed more: %+v", again.Proposals)
	}
}

func TestTheTunedFileKeepsItsCommentsAndLineEnds(t *testing.T) {
	design := "\ufeff" + strings.ReplaceAll(walkers("", ""), "\n", "\r\n")
	added, kept := strings.CutPrefix(string(tuned(t, design, preview.TuneOptions{}).Source), design)
	if !kept || !strings.HasPrefix(added, "\r\nfitted:\r\n") || strings.Count(added, "\n") != strings.Count(added, "\r\n") {
		t.Errorf("the design is kept: %t, and followed by %q", kept, added)
	}
}

func TestAToleranceGivesTheCoarsestSettingThatKeepsIt(t *testing.T) {
	design := walkers(`speed: {type: float, bits: 64, tolerance: 0.05}, yaw: {type: angle, tolerance: 1},
      aim: {type: vec3, range: [-99, 99], precision: 0.001, tolerance: 0.1}, rough: {type: float, precision: 1, tolerance: 0.1},
      marks: {type: array, of: {type: float, precision: 0.01}, tolerance: 2}, motion: {type: Motion, tolerance: 1}`,
		"speed: sin(time), yaw: time * 50, rough: time")
	tuning := tuned(t, design, preview.TuneOptions{})
	for target, want := range map[string]string{"speed": "precision: 0.1", "yaw": "bits: 8", "aim": "precision: 0.11", "marks": "precision: 4"} {
		if p := proposalFor(t, tuning, "Walker."+target, false); !strings.HasPrefix(strings.Replace(p.Text, ",", " ", 1), want+" ") {
			t.Errorf("%s: %s, want %s", target, p.Text, want)
		}
	}
	if p := proposalFor(t, tuning, "Walker.rough", true); !strings.HasPrefix(p.Text, "precision: 0.2 ") || p.Saving >= 0 {
		t.Errorf("a precision that breaks its tolerance: %+v", p)
	}
	if notes := strings.Join(tuning.Notes, "\n"); !strings.Contains(notes, "Walker.motion has a tolerance that was not used") {
		t.Errorf("the notes are %q", notes)
	}
	played(t, tuning.Source)
}

func TestATighterRangeIsOnlyAdviceAndClampsNothing(t *testing.T) {
	design := walkers("", "")
	tuning := tuned(t, design, preview.TuneOptions{})
	advised, err := proposalFor(t, tuning, "Actor.position", true).Apply([]byte(design))
	if err != nil {
		t.Fatal(err)
	}
	_, log := played(t, []byte(design))
	if _, advisedLog := played(t, advised); advisedLog != log || !strings.Contains(string(tuning.Source), "[-5000, 5000]") {
		t.Errorf("advised:\n%s\ntuned:\n%s", advised, tuning.Source)
	}
}

func TestABudgetIsMetByARateOrSaidToBeOutOfReach(t *testing.T) {
	tuning := tuned(t, walkers("", ""), preview.TuneOptions{Budget: 5000})
	if got, _ := played(t, tuning.Source); got.KbpsDown > 5 || got.KbpsDown < 4 {
		t.Errorf("%g kbit/s", got.KbpsDown)
	}
	if !slices.ContainsFunc(tuning.Proposals, func(p preview.Proposal) bool {
		return p.Target == "Walker" && strings.HasPrefix(p.Text, "rate: ") && strings.Contains(p.Text, "ms old on average")
	}) {
		t.Errorf("got %+v", tuning.Proposals)
	}
	hopeless := tuned(t, walkers("", ""), preview.TuneOptions{Budget: 100})
	if !strings.Contains(fmt.Sprint(hopeless.Notes), "No rate meets the budget") || strings.Contains(string(hopeless.Source), "rate:") {
		t.Errorf("got %+v", hopeless)
	}
}

func TestABudgetAlsoBringsAdviceOnAccuracyThatMeetsIt(t *testing.T) {
	tuning := tuned(t, walkers("", ""), preview.TuneOptions{Budget: 5000})
	i := slices.IndexFunc(tuning.Proposals, func(p preview.Proposal) bool { return strings.HasPrefix(p.Text, "accuracy: ") })
	if i < 0 || !tuning.Proposals[i].Advice || !strings.Contains(tuning.Proposals[i].Text, "mean error") {
		t.Fatalf("got %+v", tuning.Proposals)
	}
	advised, err := tuning.Proposals[i].Apply(tuned(t, walkers("", ""), preview.TuneOptions{}).Source)
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := played(t, advised); got.KbpsDown > 5 || strings.Contains(string(tuning.Source), "accuracy") {
		t.Errorf("%s gives %g kbit/s", tuning.Proposals[i].Text, got.KbpsDown)
	}
}

func TestAStarvedScenarioStillGetsItsCodes(t *testing.T) {
	tuning := tuned(t, strings.Replace(walkers("", ""), "name: watcher", "name: watcher, budget: 4kbit", 1), preview.TuneOptions{})
	if p := proposalFor(t, tuning, "Walker", false); p.Saving <= 0 || tuning.Basis <= tuning.Before || !strings.Contains(fmt.Sprint(tuning.Notes), "lifted") {
		t.Errorf("got %+v, with the notes %q", p, tuning.Notes)
	}
}

func TestAProposalForWhatIsGoneFails(t *testing.T) {
	design := walkers("speed: {type: float, tolerance: 0.05}", "speed: sin(time)")
	tuning := tuned(t, design, preview.TuneOptions{})
	for target, name := range map[string]string{"Walker.speed": "speed", "Walker": "Walker"} {
		if _, err := proposalFor(t, tuning, target, false).Apply([]byte(strings.ReplaceAll(design, name, "Other"))); err == nil {
			t.Errorf("that for %s was applied", target)
		}
	}
}

func TestTuningStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	calls := 0
	_, err := preview.Tune(ctx, "walk.yaml", []byte(walkers("", "")), preview.TuneOptions{Progress: func(int, int) { calls++; cancel() }})
	if !errors.Is(err, context.Canceled) || calls != 1 {
		t.Errorf("got %v after %d ticks", err, calls)
	}
}

func TestAnyDesignTunesToAValidOneThatIsNoDearer(t *testing.T) {
	for seed := range uint64(3) {
		tuning := tuned(t, testgen.New(seed).Design(testgen.Options{Classes: 2, Fields: 3}), preview.TuneOptions{})
		if _, err := schema.Parse("walk.yaml", tuning.Source); err != nil || tuning.After > tuning.Before || strings.Contains(fmt.Sprint(tuning.Notes), "fails") {
			t.Errorf("seed %d: %v; from %d bytes to %d; notes %q", seed, err, tuning.Before, tuning.After, tuning.Notes)
		}
	}
}

func TestWhatTheScenarioDoesNotExerciseKeepsItsCode(t *testing.T) {
	design := walkers("aim: rotator, still: {type: float, precision: 0.01}", `aim: "rotator(10, time * 50, 0)"`)
	tuning := tuned(t, design, preview.TuneOptions{})
	// Once the pitch does move, it costs about what it would have cost with no tuning.
	moving := strings.NewReplacer("rotator(10,", "rotator(40 * sin(time),")
	untuned, _ := played(t, []byte(moving.Replace(design)))
	if got, _ := played(t, []byte(moving.Replace(string(tuning.Source)))); got.BytesDown > untuned.BytesDown {
		t.Errorf("%d bytes with the tables, and %d without", got.BytesDown, untuned.BytesDown)
	}
	notes := fmt.Sprint(tuning.Notes)
	if !strings.Contains(notes, "component 1 of Walker.aim") || !strings.Contains(notes, "Walker.still") {
		t.Errorf("the notes are %s", notes)
	}
}

func TestTheNumberOfRunsDoesNotGrowWithTheProposals(t *testing.T) {
	work := func(count int) (ticks, proposals int) {
		var fields, drives []string
		for i := range count {
			fields = append(fields, fmt.Sprintf("f%d: {type: float, tolerance: 0.05}", i))
			drives = append(drives, fmt.Sprintf("f%d: sin(time)", i))
		}
		options := preview.TuneOptions{Progress: func(int, int) { ticks++ }}
		proposals = len(tuned(t, walkers(strings.Join(fields, ", "), strings.Join(drives, ", ")), options).Proposals)
		return ticks, proposals
	}
	few, _ := work(1)
	if many, proposals := work(12); proposals < 12 || many > few {
		t.Errorf("%d ticks for %d proposals, and %d for one", many, proposals, few)
	}
}

func TestTuningShowsWhatARateCostsInQuality(t *testing.T) {
	tuning := tuned(t, walkers("", ""), preview.TuneOptions{Budget: 5000})
	before, after := tuning.QualityBefore["Walker"], tuning.QualityAfter["Walker"]
	if tuning.Scenario != "walk" || after.Error.Mean <= before.Error.Mean || after.StalenessMS.Mean <= before.StalenessMS.Mean {
		t.Errorf("%s: from %+v to %+v", tuning.Scenario, before, after)
	}
}
