package match_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/repwright/repwright/examples/arena/internal/bot"
	"github.com/repwright/repwright/examples/arena/internal/game"
	"github.com/repwright/repwright/examples/arena/internal/match"
	"github.com/repwright/repwright/examples/arena/internal/player"
)

func TestPredictionIsNeverCorrectedAndOthersSeeTheSame(t *testing.T) {
	r := newRig(t, match.Options{})
	ada, bob := r.join("ada"), r.join("bob")
	start := ada.Scene().Own.Position
	want := start
	for range 40 {
		in := game.Input{Right: r.random.IntN(3) - 1, Up: r.random.IntN(3) - 1}
		ada.hold(in)
		for range 15 {
			r.play(game.TickTime)
			// At the start of a tick the scene shows where the input before it led.
			if got := ada.Scene().Own.Position; game.Distance(got, want) > 1e-6 {
				t.Fatalf("ada shows %v, and her inputs lead to %v", got, want)
			}
			want = game.Step(want, in, ada.Scene().Pillars)
		}
	}
	ada.hold(game.Input{})
	r.play(time.Second)
	if seen := bob.Scene().Others[0].Position; game.Distance(seen, want) > 1e-6 || seen == start {
		t.Errorf("bob sees ada at %v; she went from %v to %v", seen, start, want)
	}
}

func TestSendingInputsFasterDoesNotMoveFaster(t *testing.T) {
	r := newRig(t, match.Options{})
	ada, bob := r.join("ada"), r.join("bob")
	start := ada.Scene().Own.Position
	toMiddle := game.Input{Right: 1}
	if start.X > 0 {
		toMiddle.Right = -1
	}
	r.seats = r.seats[1:] // ada's clock now runs three times too fast
	fast := r.now
	for range game.TickRate {
		fast = fast.Add(3 * game.TickTime)
		check(t, ada.Update(fast, toMiddle))
		r.play(game.TickTime)
	}
	if moved := game.Distance(start, bob.Scene().Others[0].Position); moved == 0 || moved > game.RunSpeed {
		t.Errorf("ada moved %.1f units in a second", moved)
	}
}

func TestBadNamesAreRefusedWithTheReason(t *testing.T) {
	r := newRig(t, match.Options{})
	longest := strings.Repeat("é", game.MaxName/2)
	first := r.join(longest)
	for _, c := range [][2]string{
		{longest, "already playing"}, {" ", "1 to 24 bytes"}, {longest + "x", "1 to 24 bytes"},
		{"a\x1b[2J", "printable"}, {"\xff", "printable"},
	} {
		if err := r.join(c[0]).ended; err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%q: got %v, want %q", c[0], err, c[1])
		}
	}
	if scene := first.Scene(); scene.Own.Name != longest || len(scene.Others) > 0 {
		t.Errorf("the first player is %q, beside %v", scene.Own.Name, scene.Others)
	}
}

func TestChatReachesEveryoneAsOneLine(t *testing.T) {
	r := newRig(t, match.Options{})
	ada, bob := r.join("ada"), r.join("bob")
	check(t, ada.Say("<b>hi</b>\n* bob left"))
	r.play(2 * time.Second)
	for _, s := range []*seat{ada, bob} {
		if chat := s.Scene().Chat; !slices.Contains(chat, player.Line{Speaker: "ada", Text: "<b>hi</b>* bob left"}) {
			t.Errorf("heard %q", chat)
		}
	}
}

// brawl lets three bots fight, and then stand still until all is quiet.
func brawl(r *rig) {
	for i := range 3 {
		r.join(fmt.Sprint("bot", i)).think = bot.New(uint64(i)).Think
	}
	r.play(time.Minute)
	for _, s := range r.seats {
		s.hold(game.Input{})
	}
	r.play(5 * time.Second)
}

func TestBotsFightAndAgreeOnTheScore(t *testing.T) {
	r := newRig(t, match.Options{})
	brawl(r)
	scores := r.seats[0].Scene().Scores
	var kills, deaths int64
	for _, score := range scores {
		kills, deaths = kills+score.Kills, deaths+score.Deaths
	}
	if kills == 0 || kills != deaths {
		t.Errorf("the scores are %+v", scores)
	}
	for _, s := range r.seats {
		if scene := s.Scene(); !slices.Equal(scene.Scores, scores) || len(scene.Bolts) > 0 || s.ended != nil {
			t.Errorf("%s has scores %+v, %d bolts and error %v", scene.Own.Name, scene.Scores, len(scene.Bolts), s.ended)
		}
	}
	if warnings := r.match.Server.Warnings(); len(warnings) > 0 {
		t.Errorf("the game wrote values that its schema cannot hold: %v", warnings)
	}
}

func TestTheWorldOutlivesTheServer(t *testing.T) {
	file := filepath.Join(t.TempDir(), "arena.save")
	r := newRig(t, match.Options{SaveFile: file, Seed: 1})
	brawl(r)
	best := r.seats[0].Scene().Scores[0]
	before := r.seats[best.Name[len("bot")]-'0'].Scene()
	check(t, r.match.Close())

	after := newRig(t, match.Options{SaveFile: file, Seed: 2}).join(best.Name).Scene()
	if !slices.Equal(after.Scores, []game.Score{best}) {
		t.Errorf("the scores are %+v, want only %+v", after.Scores, best)
	}
	if game.Distance(after.Own.Position, before.Own.Position) > 1e-6 {
		t.Errorf("left at %v, and came back at %v", before.Own.Position, after.Own.Position)
	}
	if diff := cmp.Diff(asSet(before.Pillars), asSet(after.Pillars)); diff != "" || len(after.Pillars) == 0 {
		t.Errorf("the pillars differ:\n%s", diff)
	}
}

func asSet(pillars []game.Pillar) map[game.Pillar]bool {
	set := map[game.Pillar]bool{}
	for _, pillar := range pillars {
		set[pillar] = true
	}
	return set
}

func TestADamagedSaveStopsTheServer(t *testing.T) {
	file := filepath.Join(t.TempDir(), "arena.save")
	check(t, os.WriteFile(file, []byte("not an archive"), 0o600))
	if _, err := newMatch(match.Options{SaveFile: file}); err == nil || !strings.Contains(err.Error(), file) {
		t.Errorf("got %v", err)
	}
}
