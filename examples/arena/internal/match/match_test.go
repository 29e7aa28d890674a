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

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/rooms"
	"github.com/repwright/repwright/examples/arena/internal/bot"
	"github.com/repwright/repwright/examples/arena/internal/game"
	"github.com/repwright/repwright/examples/arena/internal/match"
	"github.com/repwright/repwright/examples/arena/internal/player"
)

func TestAPlayerIsDrawnAheadOnTheWayThatOthersSeeLater(t *testing.T) {
	r := newRig(t, match.Options{})
	ada, bob := r.join("ada"), r.join("bob")
	start := ada.Scene().Own.Position
	for range 40 {
		ada.hold(game.Input{Right: r.random.IntN(3) - 1, Up: r.random.IntN(3) - 1})
		r.play(15 * game.TickTime)
		ada.hold(game.Input{})
		r.play(4 * game.TickTime) // less than a round trip
		predicted := ada.Scene().Own.Position
		r.play(time.Second)
		if seen := bob.Scene().Others[0].Position; game.Distance(seen, predicted) > 1e-6 {
			t.Fatalf("ada predicted that she stopped at %v, and bob sees her at %v", predicted, seen)
		}
	}
	if ada.Scene().Own.Position == start {
		t.Error("ada has not moved")
	}
}

// Bob runs past, and ada leads him perfectly as she draws him. On the server he is several widths further on.
func TestABoltIsDrawnAtOnceAndHitsWhatItsShooterSawItHit(t *testing.T) {
	r := newRig(t, match.Options{SaveFile: emptyFloor(t, map[string]engine.Vec2{"ada": {Y: -6}, "bob": {X: -15}})})
	ada, bob := r.join("ada"), r.join("bob")
	bob.hold(game.Input{Right: 1})
	const lead = game.RunSpeed * 6 / 24 // what he runs while a bolt flies 6 units
	for ada.Scene().Others[0].Position.X < -lead-0.3 {
		r.play(game.TickTime)
	}
	ada.hold(game.Input{Aim: 90, Fire: true})
	r.play(2 * game.TickTime)
	ada.hold(game.Input{})
	drawn := len(ada.Scene().Bolts)
	r.play(time.Second)
	if health := bob.Scene().Own.Health; drawn != 1 || health == game.FullHealth {
		t.Errorf("ada drew %d bolts at once, and bob has %d health", drawn, health)
	}
}

// emptyFloor saves a world with no pillars, in which players left at those places.
func emptyFloor(t *testing.T, places map[string]engine.Vec2) (path string) {
	t.Helper()
	server, err := engine.NewServer(design(t), engine.ServerOptions{})
	check(t, err)
	scores, err := game.BindScore(server)
	check(t, err)
	for name, at := range places {
		scores.Spawn(game.Score{Name: name, LeftAt: at})
	}
	path = filepath.Join(t.TempDir(), "arena.save")
	check(t, server.SaveFile(path, engine.SaveOptions{}))
	return path
}

func TestBadNamesAreRefusedWithTheReason(t *testing.T) {
	longest := strings.Repeat("é", game.MaxName/2)
	for name, want := range map[string]string{
		longest: "<nil>", " ": "1 to 24 bytes", longest + "x": "1 to 24 bytes", "a\x1b[2J": "printable", "\xff": "printable",
	} {
		_, err := match.Login(t.Context(), rooms.Request{Token: []byte(name)})
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %q", name, err, want)
		}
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
	check(t, r.match.Save())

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
	if _, err := match.New(new(rig), design(t), match.Options{SaveFile: file}); err == nil || !strings.Contains(err.Error(), file) {
		t.Errorf("got %v", err)
	}
}
