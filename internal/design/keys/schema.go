package keys

import (
	"math"
	"strconv"

	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
)

// Format is the version of the design format.
const Format = 1

// Design is the map at the top of a file.
var Design = define(Map{Name: "design", What: "a design", Keys: []Key{
	{Name: "format", Holds: Shape{Form: WholeForm, Min: Format, Max: Format, Choices: []string{strconv.Itoa(Format)}},
		Required: true, Label: "Format", Help: "The version of the file format."},
	{Name: "name", Holds: Text, Label: "Name", Help: "Free text. It names exported files and generated code."},
	doc,
	{Name: "fingerprint", Holds: Text, Label: "Fingerprint", Help: "Written by export."},
	{Name: "tick_rate", Holds: Whole(1, limit.TickRate), Default: "30", Label: "Tick rate",
		Help: "How many times a second the server steps and sends."},
	{Name: "version", Holds: Whole(1, math.MaxInt32), Label: "Version", Absent: "none",
		Help: "Raise it with each release. With a version, clients whose schema differs can still play. With none, fingerprints must match."},
	{Name: "oldest_version", Holds: Whole(1, math.MaxInt32), Label: "Oldest version", Absent: "as the version",
		Help: "A client whose version is lower than this is refused."},
	{Name: "update_message", Holds: Text, Label: "Update message", Help: "What a client that is too old is told, in your game's own words."},
	{Name: "client", Holds: EntriesOf(Nested("clientValue")), Label: "Client values",
		Help: "A client value is something that the server knows of each connection, such as its team. Conditions read it as client.NAME."},
	{Name: "enums", Holds: EntriesOf(Either(enumValues, Nested("enum"))), Label: "Enums",
		Help: "An enum is a list of names. A value costs only the bits that tell them apart."},
	{Name: "types", Holds: EntriesOf(anyType), Label: "Types",
		Help: "A named type keeps a range and a precision in one place, for many fields."},
	{Name: "structs", Holds: EntriesOf(Nested("struct")), Label: "Structs",
		Help: "A struct groups values, and can leave out those that the receiver can work out."},
	{Name: "classes", Holds: EntriesOf(Nested("class")), Label: "Classes",
		Help: "A class is a kind of replicated object: its fields, its calls, and who receives it."},
	{Name: "prioritizers", Holds: EntriesOf(Nested("prioritizer")), Label: "Prioritizers",
		Help: "A prioritizer scores objects for each client, so that what matters most goes first when the budget is short."},
	{Name: "scenarios", Holds: EntriesOf(Nested("scenario")), Label: "Scenarios",
		Help: "A scenario is a scripted run with clients, links and objects. A design with none gets a default one."},
	{Name: "fitted", Holds: EntriesOf(Text), Label: "Fitted tables", Help: "Written by tune: a table in base64 for each class, field or member."},
}})

var enumValues = ListOf(Nested("enumValue"))

// Enum is an entry of `enums`, when that is a map and not only its list of values.
var Enum = define(Map{Name: "enum", What: "an enum", Keys: []Key{
	{Name: "values", Holds: enumValues, Required: true, Label: "Values", Help: "Their order is their number on the wire."},
	doc,
}})

// EnumValue is a value of an enum.
var EnumValue = define(Map{Name: "enumValue", What: "an enum's value", Short: "name", Keys: []Key{
	{Name: "name", Holds: Text, Required: true, Label: "Name", Help: "Any one line of text."},
	was,
	doc,
}})

// Struct is an entry of `structs`.
var Struct = define(Map{Name: "struct", What: "a struct", Keys: []Key{
	{Name: "fields", Holds: EntriesOf(Nested("member")), Label: "Members", Help: "A member is one value of a struct."},
	{Name: "extends", Holds: Name, Label: "Extends", Help: "It starts with that struct's members."},
	was,
	doc,
}})

// Class is an entry of `classes`.
var Class = define(Map{Name: "class", What: "a class", Keys: []Key{
	{Name: "fields", Holds: EntriesOf(Nested("field")), Label: "Fields",
		Help: "A field is state that the server owns and clients receive when it changes."},
	{Name: "calls", Holds: EntriesOf(Nested("call")), Label: "Calls",
		Help: "A call runs a function on the server, on the owning client, or on every client that has the object."},
	{Name: "extends", Holds: Name, Label: "Extends", Help: "It inherits that class's fields, calls and settings."},
	{Name: "role", Holds: choiceUpTo(model.RoleNone), Default: "simulated", Label: "Role",
		Help: "simulated: clients follow the server. autonomous: the owner also predicts it. none: it stays on the server."},
	{Name: "position", Holds: Name, Label: "Position", Absent: "the field named position",
		Help: "The vector that places the object, for distances and the map."},
	{Name: "facing", Holds: Name, Label: "Facing", Help: "The field that it looks along."},
	{Name: "sight", Holds: NotNegative, Label: "Sight", Help: "Its owner also views from it, this far: fog of war."},
	{Name: "history", Holds: Time, Default: "0s", Label: "History",
		Help: "How far back the server can read these objects, to judge a shot against what the shooter saw. It also bounds what a client can claim."},
	{Name: "rate", Holds: Either(Positive, Expression), Label: "Rate", Absent: "every tick",
		Help: "At most this many updates a second: a number or an expression."},
	{Name: "baseline", Holds: choiceUpTo(model.BaselineSent), Default: "acked", Label: "Baseline",
		Help: "What a change is coded against. acked: a loss delays nothing else. sent: smaller, but a loss stalls the object for a round trip."},
	{Name: "priority", Holds: Either(Positive, Expression), Default: "1", Label: "Priority",
		Help: "When the budget is short, updates arrive in proportion to this: a number or an expression."},
	{Name: "prioritizer", Holds: Name, Label: "Prioritizer", Help: "Multiplies the priority for each client, by distance for example."},
	{Name: "relevance", Holds: Nested("relevance"), Label: "Relevance",
		Help: "Which clients have the object at all. The steps are tried in this order, and the first answer stands. An owner always has it."},
	was,
	doc,
}})

// Relevance is a class's `relevance`.
var Relevance = define(Map{Name: "relevance", What: "relevance", Keys: []Key{
	{Name: "always", Holds: Expression, Default: "false", Label: "Always if",
		Help: "Yes, whatever follows: true, or an expression on fields and client."},
	{Name: "owner_only", Holds: Bool, Default: "false", Label: "Owner only", Help: "No client but the owner has the object."},
	{Name: "follow", Holds: Name, Label: "Follow", Help: "It is relevant exactly when its owner, or the object in this ref field, is."},
	{Name: "never", Holds: Expression, Default: "false", Label: "Never if", Help: "No: an expression on fields and client."},
	{Name: "within", Holds: Positive, Label: "Within", Absent: "any distance", Help: "No, unless one of the client's views is this near."},
	{Name: "when", Holds: Condition, Default: "true", Label: "Only when",
		Help: "No, unless this holds: any expression, such as net.line_of_sight."},
	{Name: "linger", Holds: Time, Default: "0s", Label: "Linger",
		Help: "How long a client keeps the object after Within or Only when says no, so that it does not flicker."},
}})

// Call is an entry of a class's `calls`. Its variants are the choices of `to`.
var Call = define(Map{Name: "call", What: "a call", Keys: []Key{
	{Name: "to", Holds: choiceUpTo(model.ToAll), Required: true, Label: "Runs on",
		Help: "server: called by the owning client. client: on the owner. all: on every client that has the object."},
	{Name: "reliable", Holds: Bool, Default: "false", Label: "Reliable",
		Help: "Runs exactly once and in order, whatever is lost. Otherwise at most once."},
	{Name: "args", Holds: EntriesOf(Nested("argument")), Label: "Arguments", Help: "An argument is a value of any type that travels with a call."},
	{Name: "when", For: words(model.ToAll), Holds: Condition, Default: "always", Label: "When",
		Help: "Which of the clients that have the object run the call: a preset, or an expression."},
	{Name: "from", For: words(model.ToServer), Holds: choiceUpTo(model.FromAnyone), Default: "owner", Label: "Called by",
		Help: "owner: only the client that owns the object. anyone: every client to which the object is relevant."},
	{Name: "input", For: words(model.ToServer), Holds: Name, Label: "Input counter", Absent: "an ordinary call",
		Help: "Makes the call the owner's input: one a tick, repeated against loss, and queued on the server. It names an int field, which gets the number of the last input that ran."},
	{Name: "validate", For: words(model.ToServer), Holds: Expression, Default: "true", Label: "Validate",
		Help: "The server drops the call unless this holds: an expression on the arguments, fields and client."},
	{Name: "limit", For: words(model.ToServer), Holds: Positive, Label: "Limit", Absent: "none",
		Help: "The most calls a second from each client."},
	was,
	doc,
}})

var byDistance = words(model.Sphere, model.View)

const (
	outerHelp         = "The score falls in a line from the inner radius to here."
	outerPriorityHelp = "The score at the outer radius."
)

// Prioritizer is an entry of `prioritizers`. Its variants are the choices of `kind`.
var Prioritizer = define(Map{Name: "prioritizer", What: "a prioritizer", Keys: []Key{
	{Name: "kind", Holds: choiceUpTo(model.CustomPrioritizer), Required: true, Label: "Kind",
		Help: "sphere: by distance. view: by distance, inside a cone. count: a few objects a tick, in turn. custom: your Go code."},
	{Name: "angle", For: words(model.View), Holds: Between(0, 360), Default: "90", Label: "Cone angle", Help: "The cone's whole width, in degrees."},
	{Name: "inner", For: byDistance, Holds: NotNegative, Default: "0", Label: "Inner radius", Help: "Up to here the score is the inner priority."},
	{Name: "outer", For: words(model.Sphere), Holds: Positive, Required: true, Label: "Outer radius", Help: outerHelp},
	{Name: "outer", For: words(model.View), Holds: Positive, Default: strconv.FormatInt(limit.Length, 10), Absent: "no limit", Label: "Outer radius", Help: outerHelp},
	{Name: "inner_priority", For: byDistance, Holds: NotNegative, Default: "1", Label: "Inner priority", Help: "The score near the view."},
	{Name: "outer_priority", For: words(model.Sphere), Holds: NotNegative, Default: "0.2", Label: "Outer priority", Help: outerPriorityHelp},
	{Name: "outer_priority", For: words(model.View), Holds: NotNegative, Absent: "as inner", Label: "Outer priority", Help: outerPriorityHelp},
	{Name: "outside_priority", For: byDistance, Holds: NotNegative, Default: "0.1", Label: "Outside priority",
		Help: "The score beyond the outer radius, or outside the cone."},
	{Name: "limit", For: words(model.Count), Holds: Whole(1, limit.Objects), Required: true, Label: "Limit",
		Help: "At most this many of its objects go in a tick. Owned ones go besides."},
	{Name: "like", For: words(model.CustomPrioritizer), Holds: Name, Label: "Stand-in", Help: "Used where your Go code is not registered under this name."},
	{Name: "owner_boost", Holds: Positive, Default: "1", Label: "Owner boost", Help: "Multiplies the score for the object's owner."},
	{Name: "throttle", Holds: Whole(0, limit.Objects), Default: "0", Absent: "all", Label: "Throttle",
		Help: "Scores at most this many objects for each client and tick. The others keep their last score."},
	doc,
}})
