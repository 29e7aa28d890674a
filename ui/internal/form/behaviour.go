package form

import (
	"regexp"
	"slices"

	"github.com/repwright/repwright/internal/design/model"
)

// behaviour is what a new scenario takes a class's objects to do.
type behaviour uint8

const (
	playing      behaviour = iota // each client owns one, and views from it
	crowding                      // more of the players' class, which mill about in the middle
	roaming                       // such as vehicles and monsters
	flying                        // projectiles, which come and go
	staying                       // such as doors and pickups
	onePerClient                  // it has no place, and an owner: a score or an inventory
	single                        // it has no place and no owner: the state of the match
)

func (b behaviour) count() int {
	return [...]int{
		playing: startClients, crowding: startCrowd, roaming: startRoamers, flying: startClients, staying: startProps,
		onePerClient: startClients, single: 1,
	}[b]
}

func (b behaviour) walks() bool { return b == playing || b == crowding || b == roaming }

// What names give away.
var (
	playerName     = regexp.MustCompile(`(?i)player|pawn|hero|character|avatar`)
	projectileName = regexp.MustCompile(`(?i)rocket|bullet|projectile|missile|grenade|arrow`)
	roamerName     = regexp.MustCompile(`(?i)(bot|npc|unit|car|ship|ball|tank)$|vehicle|enemy|monster|creature`)
	velocityName   = regexp.MustCompile(`(?i)^(linear_?)?vel(ocity)?$`)
	identityName   = regexp.MustCompile(`(?i)(^|_)(id|team|slot|kind|type|name|seed|model|colou?r|number)$`)
)

// playerClass returns the class that is most like a player's, or nil if none has a position.
func playerClass(classes []*model.Class) *model.Class {
	for _, likely := range []func(*model.Class) bool{
		func(c *model.Class) bool { return c.Role == model.RoleAutonomous },
		func(c *model.Class) bool { return playerName.MatchString(c.Name) },
		func(c *model.Class) bool { return len(c.Facing) > 0 || c.Sight > 0 },
		func(*model.Class) bool { return true },
	} {
		for _, class := range classes {
			if len(class.Position) > 0 && likely(class) {
				return class
			}
		}
	}
	return nil
}

func behaviourOf(class, player *model.Class) behaviour {
	if len(class.Position) == 0 {
		if needsOwner(class) || playerName.MatchString(class.Name) {
			return onePerClient
		}
		return single
	}
	position := class.Position[0]
	switch {
	case class == player:
		return playing
	case projectileName.MatchString(class.Name):
		return flying
	case class.Role == model.RoleAutonomous, class.Is(player), roamerName.MatchString(class.Name),
		position.Smooth, position.Simulate != nil, velocityOf(class) != nil:
		return roaming
	default:
		return staying
	}
}

// needsOwner reports whether some of a class reaches no client unless its objects have owners.
func needsOwner(class *model.Class) bool {
	return class.Role == model.RoleAutonomous || class.Relevance.OwnerOnly || class.Relevance.FollowOwner || class.Sight > 0 ||
		slices.ContainsFunc(class.Calls, func(call *model.Call) bool { return call.To != model.ToAll })
}

// velocityOf returns the field that a class's position moves by, or nil.
func velocityOf(class *model.Class) *model.Field {
	if len(class.Position) != 1 || class.Position[0].Derive != nil || hidesClock(class) {
		return nil
	}
	for _, field := range class.Fields {
		if velocityName.MatchString(field.Name) && field.Type.Kind == class.Position[0].Type.Kind && field.Derive == nil {
			return field
		}
	}
	return nil
}

// hidesClock reports whether a field's name hides one that the expressions of a new scenario read.
func hidesClock(class *model.Class) bool {
	return class.Field("time") != nil || class.Field("index") != nil || class.Field("dt") != nil
}
