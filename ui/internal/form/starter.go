package form

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamldoc"
	"github.com/repwright/repwright/internal/unit"
)

// A new scenario is a first guess at a match: players who crowd the middle and aim, things that roam, fly or stay put,
// values that drift, lists that change, and every call. It is written out as YAML, for the user to correct.

// The size of a new scenario.
const (
	startClients = 8
	startCrowd   = 12 // of the players' class, besides the players
	startRoamers = 12
	startProps   = 24
	mostDriven   = 12 // fields of a class that it changes
)

// starter collects a new scenario's lines.
type starter struct {
	File
	area            model.Segment
	taken           map[string]bool // the names of groups
	objects, events []string
}

// freshScenario returns a new scenario as YAML.
func (f File) freshScenario() string {
	s := &starter{File: f, taken: map[string]bool{"player": true}}
	var classes []*model.Class
	for _, name := range f.Keys(Item{"classes"}) {
		class := cmp.Or(f.class(name), &model.Class{Decl: model.Decl{Name: name}}) // it may be newer than the last good design
		if class.Role != model.RoleNone {
			classes = append(classes, class)
		}
	}
	s.area = playArea(classes)
	client := []string{"name: player", fmt.Sprint("count: ", startClients)}
	avatar := playerClass(classes)
	for _, class := range classes {
		group := s.addClass(class, behaviourOf(class, avatar))
		if class == avatar {
			client = append(client, "view: "+scalar(group))
			s.addGroup(s.groupName("crowd"), class, crowding)
		}
	}
	if f.Design != nil && len(startValues(f.Design.Client)) > 0 {
		client = append(client, "set: "+braces(startValues(f.Design.Client)))
	}
	lines := []string{
		"duration: 20s", fmt.Sprintf("area: [%v, %v, %v, %v]", s.area.X1, s.area.Y1, s.area.X2, s.area.Y2),
		"clients:", "  - " + braces(append(client, "link: "+linkOf(keys.Broadband))),
	}
	if len(s.objects) > 0 {
		lines = append(append(lines, "objects:"), s.objects...)
	}
	lines = append(lines, "events:",
		fmt.Sprintf("  - {at: 0s, client: player%d, link: %s}", startClients-1, linkOf(keys.WiFi)),
		fmt.Sprintf("  - {at: 0s, client: player%d, link: %s}", startClients, linkOf(keys.Mobile)))
	return strings.Join(append(lines, s.events...), "\n")
}

// playArea returns a square in which objects can leave each other's range, within every position's own range.
func playArea(classes []*model.Class) model.Segment {
	half := 0.0
	lo, hi := [2]float64{math.Inf(-1), math.Inf(-1)}, [2]float64{math.Inf(1), math.Inf(1)}
	for _, class := range classes {
		if len(class.Position) == 0 {
			continue
		}
		half = max(half, class.Relevance.Within, class.Sight)
		ranges := class.Position[len(class.Position)-1].Type.Ranges
		for axis, r := range ranges[:min(len(ranges), 2)] {
			if r.Lo < hi[axis] && r.Hi > lo[axis] {
				lo[axis], hi[axis] = max(lo[axis], r.Lo), min(hi[axis], r.Hi)
			}
		}
	}
	half = cmp.Or(half, 50)
	for axis := range lo {
		from := max(lo[axis], min(-half, hi[axis]-2*half))
		lo[axis], hi[axis] = from, min(hi[axis], from+2*half)
	}
	return model.Segment{X1: lo[0], Y1: lo[1], X2: hi[0], Y2: hi[1]}
}

func (s *starter) groupName(name string) string {
	name = strings.ToLower(name)
	if name == "player" {
		name = "hero"
	}
	for s.taken[name] || strings.TrimRight(name, "0123456789") != name { // unit2 would be a member of unit
		name += "_"
	}
	s.taken[name] = true
	return name
}

// addClass adds a group of a class's objects with its events, and returns the group's name.
func (s *starter) addClass(class *model.Class, b behaviour) string {
	group := s.groupName(class.Name)
	s.addGroup(group, class, b)
	event := func(entries ...string) {
		s.events = append(s.events, "  - "+braces(append(entries[:2:2], append([]string{"object: " + scalar(group)}, entries[2:]...)...)))
	}
	var full, less []string
	for _, field := range changing(class) {
		with, without := s.twoValues(field.Type)
		if with != without && !identityName.MatchString(field.Name) {
			full, less = append(full, scalar(field.Name)+": "+with), append(less, scalar(field.Name)+": "+without)
		}
	}
	if len(full) > 0 && b != flying {
		event("at: 2s", "every: 6s", "set: "+braces(full))
		event("at: 5s", "every: 6s", "set: "+braces(less))
	}
	for i, call := range class.Calls {
		pause := 2.0 // seconds
		if call.Limit > 0 {
			pause = max(pause, math.Ceil(float64(b.count())/startClients/call.Limit))
		}
		every := fmt.Sprintf("every: %vs", pause)
		if call.Input != nil {
			every = fmt.Sprint("every: ", unit.TickRate(s.Design.TickRate).Time(1))
		}
		entries := []string{fmt.Sprintf("at: %dms", 1000+i%10*100), every, "call: " + scalar(call.Name)}
		if call.To == model.ToServer {
			entries = append(entries, "from: player")
		}
		var args []string
		for _, arg := range call.Args.Fields {
			if arg.Derive == nil {
				args = append(args, scalar(arg.Name)+": "+s.literalOf(arg.Type, sample(arg.Type)))
			}
		}
		if len(args) > 0 {
			entries = append(entries, "args: "+braces(args))
		}
		event(entries...)
	}
	return group
}

func (s *starter) addGroup(name string, class *model.Class, b behaviour) {
	lines := []string{"  - name: " + scalar(name), "    class: " + scalar(class.Name)}
	add := func(format string, args ...any) { lines = append(lines, "    "+fmt.Sprintf(format, args...)) }
	if b.count() > 1 {
		add("count: %d", b.count())
	}
	if b == playing || b != crowding && needsOwner(class) {
		add("owner: player")
	}
	set, drive := startValues(changing(class)), []string{}
	speed := rounded(min(s.area.X2-s.area.X1, s.area.Y2-s.area.Y1) / 20)
	switch b {
	case playing:
		set = append(set, s.nearMiddle(class, 0.5)...)
	case crowding:
		set, speed = append(set, s.nearMiddle(class, 0.15)...), rounded(speed/5)
	case flying:
		add("spawn: 500ms")
		add("lifetime: 2s")
		add("respawn: 1s")
		add("move: {kind: ballistic, speed: %v, gravity: %v}", rounded(2*speed), rounded(4*speed))
	case roaming, staying, onePerClient, single:
	}
	if b.walks() {
		drive = s.steering(class, speed)
		if len(drive) == 0 {
			add("move: {kind: wander, speed: %v}", speed)
		}
	}
	for _, field := range changing(class) {
		change := driveOf(class, field, b)
		if change != "" && len(drive) < mostDriven {
			drive = append(drive, scalar(field.Name)+": "+yamldoc.Quote(change))
		}
	}
	if len(set) > 0 {
		add("set: %s", braces(set))
	}
	if len(drive) > 0 {
		add("drive:")
	}
	for _, entry := range drive {
		add("  %s", entry)
	}
	s.objects = append(s.objects, lines...)
}

func (s *starter) middle() (x, y float64) {
	return (s.area.X1 + s.area.X2) / 2, (s.area.Y1 + s.area.Y2) / 2
}

// nearMiddle returns the entry of `set` that starts an object within a share of the area, about its middle.
func (s *starter) nearMiddle(class *model.Class, share float64) []string {
	var names []string
	for _, field := range class.Position {
		names = append(names, field.Name)
	}
	position := class.Position[len(class.Position)-1]
	if position.Derive != nil {
		return nil
	}
	x, y := s.middle()
	dx, dy := (s.area.X2-s.area.X1)*share/2, (s.area.Y2-s.area.Y1)*share/2
	start := vectorOf(position.Type, random(x-dx, x+dx), random(y-dy, y+dy), fmt.Sprint(position.Type.Default.Vec()[2]))
	return []string{scalar(strings.Join(names, ".")) + ": " + yamldoc.Quote("="+start)}
}

// steering returns the entries of `drive` that move a class by its own velocity, or nil if it has none. Clients that
// simulate from the velocity are then right between its changes, which pull towards the middle.
func (s *starter) steering(class *model.Class, speed float64) []string {
	velocity := velocityOf(class)
	if velocity == nil {
		return nil
	}
	position := class.Position[0].Name
	for _, r := range velocity.Type.Ranges[:min(len(velocity.Type.Ranges), 2)] {
		speed = rounded(min(speed, r.Hi/2, -r.Lo/2))
	}
	axis := func(name string, middle, width float64) string {
		return fmt.Sprintf("%s + (%v - %s.%s) * %v", random(-speed, speed), middle, position, name, rounded(2*speed/width))
	}
	x, y := s.middle()
	next := vectorOf(velocity.Type, axis("x", x, s.area.X2-s.area.X1), axis("y", y, s.area.Y2-s.area.Y1), "0")
	return []string{
		scalar(velocity.Name) + ": " + yamldoc.Quote(fmt.Sprintf("chance(0.05) ? %s : %s", next, velocity.Name)),
		scalar(position) + ": " + yamldoc.Quote(fmt.Sprintf("%s + %s * dt", position, velocity.Name)),
	}
}
