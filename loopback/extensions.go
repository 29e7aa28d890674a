package loopback

import "github.com/repwright/repwright/engine"

// Extensions is a team's own Go code, so that a run measures it in place of the stand-ins that `like` names.
type Extensions struct {
	Serializers  []engine.Serializer
	Prioritizers map[string]engine.Prioritizer
}
