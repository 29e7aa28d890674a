package keys

import (
	"fmt"
	"slices"
	"time"

	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
)

// Defaults that are no single scalar.
const (
	DefaultDuration = 10 * time.Second // of a scenario that plays no trace
	DefaultSide     = 100              // the width and the height of a scenario's area
)

// Scenario is an entry of `scenarios`.
var Scenario = define(Map{Name: "scenario", What: "a scenario", Keys: []Key{
	{Name: "seed", Holds: AnyWhole, Default: "1", Label: "Seed", Help: "One file and one seed always give the same run."},
	{Name: "duration", Holds: Period, Label: "Duration", Absent: DefaultDuration.String() + ", or the longest trace",
		Help: "How long the scenario acts, such as 30s."},
	{Name: "area", Holds: Tuple(2, 4), Label: "Area", Absent: fmt.Sprintf("%d, %[1]d", DefaultSide),
		Help: "Width and height about the origin, or x1, y1, x2, y2. Objects with no position are scattered over it."},
	{Name: "walls", Holds: ListOf(Tuple(4)), Label: "Walls", Help: "Segments that block net.line_of_sight."},
	{Name: "transport", Holds: choiceUpTo(model.WebSocket), Default: "udp", Label: "Transport",
		Help: "What the game will use. Figures on the wire include its headers."},
	{Name: "clients", Holds: ListOf(Nested("client")), Label: "Clients",
		Help: "An entry is one client or a group of them, with a view, a budget and a link."},
	{Name: "objects", Holds: ListOf(Nested("object")), Label: "Objects",
		Help: "An entry is one object or a group of them, with what moves and changes them."},
	{Name: "events", Holds: ListOf(Nested("event")), Label: "Events",
		Help: "An event changes an object or a client, or makes a call, once or at intervals."},
	{Name: "capture", Holds: Nested("capture"), Label: "Capture",
		Help: "Plays a real server's capture, in place of clients, objects and events."},
	{Name: "expect", Holds: OneOrMore(Expression), Label: "Expectations",
		Help: "What must hold at the end of a run. `repwright sim` fails when one does not."},
	doc,
}})

var (
	groupName = Key{Name: "name", Holds: Name, Required: true, Label: "Name", Help: "Clients and objects share one set of names."}
	values    = EntriesOf(Any)
	views     = OneOrMore(Either(Name, Point))
)

const (
	viewHelp   = "The objects that it views from, with commas between them. A group pairs member by member."
	budgetHelp = "The most that the server sends it in a second, such as 256kbit."
	linkHelp   = "The network between this client and the server. Each figure holds both ways, unless down or up gives another."
)

// Client is an entry of a scenario's `clients`.
var Client = define(Map{Name: "client", What: "a client", Short: "name", Keys: []Key{
	groupName,
	{Name: "count", Holds: Whole(1, limit.Clients), Label: "Count", Absent: "one", Help: "How many clients, named with 1, 2 and so on after the name."},
	{Name: "view", Holds: views, Label: "View", Help: viewHelp},
	{Name: "set", Holds: values, Label: "Client values", Help: "What conditions read as client.NAME."},
	{Name: "join", Holds: Time, Default: "0s", Label: "Joins at", Help: "When it connects."},
	{Name: "leave", Holds: Period, Label: "Leaves at", Absent: "never", Help: "When it disconnects."},
	{Name: "demo", Holds: Bool, Default: "false", Label: "Recorder", Help: "It records a replay: net.demo is true for it."},
	{Name: "rate", Holds: Positive, Label: "Packet rate", Absent: "every tick", Help: "Packets a second."},
	{Name: "budget", Holds: BitRate, Default: "1mbit", Label: "Budget", Help: budgetHelp},
	{Name: "link", Holds: Nested("link"), Label: "Link", Help: linkHelp},
	{Name: "schema", Holds: Text, Label: "Shipped schema", Absent: "this design",
		Help: "The file of an exported schema. The client runs that, as a build that has shipped would."},
	doc,
}})

// Link is the `link` of a client or an event.
var Link = define(Map{Name: "link", What: "a link", Keys: append(slices.Clone(linkFigures),
	Key{Name: "down", Holds: Nested("linkWay"), Label: "Down only", Help: "Other figures for the way from the server to the client."},
	Key{Name: "up", Holds: Nested("linkWay"), Label: "Up only", Help: "Other figures for the way from the client to the server."},
)})

// LinkWay is a link's `down` or `up`.
var LinkWay = define(Map{Name: "linkWay", What: "one way of a link", Keys: linkFigures})

var linkFigures = []Key{
	{Name: "latency", Holds: Time, Default: "0ms", Label: "Latency", Help: "The delay one way, such as 50ms."},
	{Name: "jitter", Holds: Time, Default: "0ms", Label: "Jitter", Help: "The delay varies evenly by up to this much, either way. The packets of one tick share it."},
	{Name: "packet_jitter", Holds: Time, Default: "0ms", Label: "Packet jitter",
		Help: "Like jitter, but drawn for each packet, so that the packets of one tick overtake each other."},
	{Name: "loss", Holds: Share, Default: "0%", Label: "Loss", Help: "The share of packets lost, such as 2%."},
	{Name: "burst", Holds: NotNegative, Label: "Burst", Absent: "independent", Help: "How many packets in a row are lost, on average."},
	{Name: "duplicate", Holds: Share, Default: "0%", Label: "Duplicate", Help: "The share of packets that arrive twice."},
	{Name: "reorder", Holds: Share, Default: "0%", Label: "Reorder", Help: "The share of packets that arrive late."},
}

// Object is an entry of a scenario's `objects`.
var Object = define(Map{Name: "object", What: "an object", Keys: []Key{
	groupName,
	{Name: "class", Holds: Name, Required: true, Label: "Class", Help: "The class of its objects."},
	{Name: "count", Holds: Whole(1, limit.Objects), Label: "Count", Absent: "one", Help: "How many objects, named with 1, 2 and so on after the name."},
	{Name: "owner", Holds: Name, Label: "Owner", Absent: "nobody", Help: "A client or an object. A group pairs member by member."},
	{Name: "set", Holds: values, Label: "First values", Help: "The fields' values at the spawn."},
	{Name: "move", Holds: Nested("move"), Label: "Motion", Help: "Steers the class's position and facing."},
	{Name: "drive", Holds: values, Label: "Every tick",
		Help: "Expressions that give fields their next value. They also see time, tick, dt, index, rand and chance."},
	{Name: "spawn", Holds: Time, Default: "0s", Label: "Spawns at", Help: "When it appears."},
	{Name: "lifetime", Holds: Period, Label: "Lifetime", Absent: "for ever", Help: "How long until it is destroyed."},
	{Name: "respawn", Holds: Time, Label: "Respawn", Absent: "never", Help: "The pause before it comes again."},
	{Name: "trace", Holds: Nested("trace"), Label: "Trace",
		Help: "Plays recorded values from a CSV file. Each id in it is an object."},
	doc,
}})

// Move is an object's `move`. Its variants are the choices of `kind`.
var Move = define(Map{Name: "move", What: "move", Short: "kind", Keys: []Key{
	{Name: "kind", Holds: choiceUpTo(model.Ballistic), Required: true, Label: "Kind",
		Help: "wander: turns at random. orbit: circles. patrol: visits points in a loop. ballistic: flies and falls."},
	{Name: "speed", For: words(model.Wander, model.Orbit, model.Patrol, model.Ballistic), Holds: NotNegative, Default: "5",
		Label: "Speed", Help: "Length a second."},
	{Name: "turn", For: words(model.Wander), Holds: NotNegative, Default: "90", Label: "Turn", Help: "It turns by up to this many degrees a second."},
	{Name: "radius", For: words(model.Orbit), Holds: Positive, Default: "10", Label: "Radius", Help: "Of the circle."},
	{Name: "center", For: words(model.Orbit), Holds: Point, Label: "Centre", Absent: "beside its start", Help: "x, y, z of the circle's centre."},
	{Name: "points", For: words(model.Patrol), Holds: ListOf(Point), Label: "Points", Help: "The points that it visits in turn."},
	{Name: "velocity", For: words(model.Ballistic), Holds: Point, Label: "Velocity", Absent: "random, 45° up", Help: "x, y, z at the spawn."},
	{Name: "gravity", For: words(model.Ballistic), Holds: Coordinate, Default: "9.81", Label: "Gravity", Help: "Length a second squared, downward."},
}})

// The variants of an Event: what it acts on.
const (
	OnObject = "object"
	OnClient = "client"
)

var onObject, onClient = []string{OnObject}, []string{OnClient}

// Event is an entry of a scenario's `events`.
var Event = define(Map{Name: "event", What: "an event", Keys: []Key{
	{Name: "at", Holds: Time, Default: "0s", Label: "At", Help: "It runs at the first tick at or after this time."},
	{Name: "every", Holds: Period, Label: "Every", Absent: "once", Help: "It runs again at this interval."},
	{Name: "until", Holds: Period, Label: "Until", Absent: "the end", Help: "It runs no more from this time."},
	{Name: "object", Holds: Name, Label: "Object", Help: "An object or a group."},
	{Name: "client", Holds: Name, Label: "Client", Help: "A client or a group."},
	{Name: "set", Holds: values, Label: "Set values", Help: "New values for the object's fields, or for the client's values."},

	{Name: "owner", For: onObject, Holds: Name, Label: "New owner", Absent: "unchanged", Help: "A client or an object, or null for nobody."},
	{Name: "priority", For: onObject, Holds: NotNegative, Label: "Priority", Absent: "unchanged", Help: "Its priority from now on."},
	{Name: "show", For: onObject, Holds: Name, Label: "Show to", Help: "Makes it relevant to these clients, whatever its class says."},
	{Name: "hide", For: onObject, Holds: Name, Label: "Hide from", Help: "Makes it irrelevant to these clients."},
	{Name: "reset", For: onObject, Holds: Name, Label: "Reset for", Help: "Lets its class decide again for these clients."},
	{Name: "call", For: onObject, Holds: Name, Label: "Call", Help: "A call of the object's class."},
	{Name: "from", For: onObject, Holds: Name, Label: "From", Absent: "the server", Help: "The client that makes the call."},
	{Name: "args", For: onObject, Holds: values, Label: "Arguments", Help: "Those left out take their default."},
	{Name: "tear_off", For: onObject, Holds: Bool, Default: "false", Label: "Tear off",
		Help: "It leaves replication after a last update, and clients keep their copy."},
	{Name: "destroy", For: onObject, Holds: Bool, Default: "false", Label: "Destroy", Help: "It is removed everywhere."},

	{Name: "link", For: onClient, Holds: Nested("link"), Label: "Link", Help: linkHelp},
	{Name: "budget", For: onClient, Holds: BitRate, Label: "Budget", Absent: "unchanged", Help: budgetHelp},
	{Name: "rate", For: onClient, Holds: NotNegative, Label: "Packet rate", Absent: "unchanged", Help: "Packets a second. 0 means every tick."},
	{Name: "view", For: onClient, Holds: views, Label: "View", Absent: "unchanged", Help: viewHelp},
	doc,
}})
