package read

import "slices"

// The keys of each map in a design file.
var (
	DesignKeys = []string{
		"format", "name", "doc", "fingerprint", "tick_rate", "client", "enums", "types", "structs", "classes",
		"prioritizers", "scenarios",
	}
	EnumKeys      = []string{"values", "doc"}
	EnumValueKeys = []string{"name", "doc"}

	// KindOptions are the options that only some kinds of type take.
	KindOptions = []string{
		"range", "precision", "bits", "max", "length", "of", "key", "serializer", "version", "config", "like",
	}
	TypeOptions  = slices.Concat(KindOptions, []string{"default", "predict", "code", "tolerance"})
	TypeKeys     = slices.Concat([]string{"type"}, TypeOptions, []string{"doc"})
	ArgumentKeys = slices.Concat(TypeKeys, []string{"if", "else", "derive"})
	MemberKeys   = slices.Concat(ArgumentKeys, []string{"replicate", "save", "was"})
	FieldKeys    = slices.Concat(TypeKeys,
		[]string{"when", "replicate", "derive", "notify", "simulate", "smooth", "save", "was"})
	SmoothKeys = []string{"snap"}

	StructKeys = []string{"fields", "extends", "doc"}
	ClassKeys  = []string{
		"fields", "calls", "extends", "role", "position", "facing", "sight", "rate", "baseline", "priority",
		"prioritizer", "relevance", "doc",
	}
	RelevanceKeys = []string{"always", "owner_only", "follow", "never", "within", "when", "linger"}
	CallKeys      = []string{"to", "reliable", "args", "when", "validate", "limit", "doc"}

	PrioritizerOptions = []string{
		"inner", "outer", "inner_priority", "outer_priority", "outside_priority", "angle", "limit", "like",
	}
	PrioritizerKeys = slices.Concat([]string{"kind"}, PrioritizerOptions, []string{"owner_boost", "throttle", "doc"})

	ScenarioKeys = []string{"seed", "duration", "area", "walls", "clients", "objects", "events", "expect", "doc"}
	ClientKeys   = []string{"name", "count", "view", "set", "join", "leave", "demo", "rate", "budget", "link", "doc"}
	LinkKeys     = []string{"latency", "jitter", "loss", "burst", "duplicate", "reorder"}
	ObjectKeys   = []string{
		"name", "class", "count", "owner", "set", "move", "drive", "spawn", "lifetime", "respawn", "trace", "doc",
	}
	MoveOptions = []string{"speed", "turn", "radius", "center", "points", "velocity", "gravity"}
	MoveKeys    = slices.Concat([]string{"kind"}, MoveOptions)
	TraceKeys   = []string{"file", "step", "columns"}

	ObjectActions = []string{"owner", "priority", "show", "hide", "reset", "call", "from", "args", "tear_off", "destroy"}
	ClientActions = []string{"link", "budget", "rate", "view"}
	EventKeys     = slices.Concat(
		[]string{"at", "every", "until", "object", "client", "set"}, ObjectActions, ClientActions, []string{"doc"})
)

// misplaced maps a key that people expect, or that belongs elsewhere, to the one that does its job.
var misplaced = map[string]string{
	"if": "when", "when": "if", "condition": "when", "members": "fields", "properties": "fields",
	"rpcs": "calls", "parent": "extends", "base": "extends", "description": "doc", "comment": "doc",
	"min": "range", "step": "precision", "items": "of", "value": "default", "size": "length", "type": "kind",
	"kind": "type", "version": "format", "ping": "latency", "delay": "latency", "bandwidth": "budget",
}
