package guess

import (
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/loopback/internal/tracefile"
)

// How well a column's name suits a time or an id.
const (
	certain  = 3.0
	likely   = 2.0
	possible = 1.0
	doubtful = 0.3
)

var (
	timeNames = vocabularyOf("time t ts timestamp stamp datetime elapsed elapsedtime timeelapsed simtime simsec gametime",
		"sessiontime worldtime realtime unixtime epoch utc zeit temps tiempo tempo tijd czas время 时间 時間")
	timeWords  = vocabularyOf("clock utc epoch elapsed stamp date ts")
	frameWords = vocabularyOf("frame frames tick ticks step timestep sample framenumber frameid frameno framecount")
	countWords = vocabularyOf("id no nr num number count counter index idx n")
	// otherTimes marks a length of time, or a moment that is not the row's.
	otherTimes = vocabularyOf("delta dt deltatime last best lap laptime end remaining left duration life lifetime sub",
		"offset ofst zone rate per until cooldown")

	idWords   = vocabularyOf("id uid uuid guid identifier")
	nameWords = vocabularyOf("name label no nr num number index idx")
	// subjects are what traces follow.
	subjects = vocabularyOf("player track trajectory entity object obj agent ped pedestrian person vehicle veh car driver actor unit",
		"body bone marker steam nfl user net network pawn character bot drone robot animal participant subject target",
		"display instance jersey shirt athlete callsign icao mmsi device")
	// settings are what many objects share, and that still has an id.
	settings = vocabularyOf("game play match session lap scene class type lane recording activity period round event",
		"map level weapon place zone target trial frame tick sample half quarter run")
)

// unitIn returns the unit of time that a column's name states, and its other words.
func unitIn(c *column) (model.TimeUnit, []word) {
	unit := tracefile.UnitNamed(c.Unit)
	others := slices.DeleteFunc(slices.Clone(c.words), func(w word) bool {
		named := tracefile.UnitNamed(w.text)
		isUnit := named != model.StatedUnit && named != model.Minutes && (len(c.words) > 1 || len(w.text) > 1)
		if isUnit {
			unit = named
		}
		return isUnit || w.text == "in"
	})
	return unit, others
}

// countsFrames reports whether a column is named as a count of frames.
func countsFrames(c *column) bool {
	unit, _ := unitIn(c)
	isStep := joinWords(c.words, "") == "timestep"
	return unit == model.StatedUnit && !c.isClock() && !c.fractional &&
		(isStep || frameWords.hasAny(c.words) && !strings.Contains(joinWords(c.words, ""), "time"))
}

// timeScore says how well a column's name, or its being clock times, suits the time of a row.
func timeScore(c *column) float64 {
	unit, words := unitIn(c)
	name := joinWords(words, "")
	switch {
	case c.Unnamed && !c.isClock():
		return 0
	case timeNames[name] || name == "" && unit != model.StatedUnit:
		return certain
	case countsFrames(c) && len(countWords.without(frameWords.without(words))) == 0:
		return likely - 0.2 // a time needs no guess at its rate
	case !strings.Contains(name, "time") && !timeWords.hasAny(words) && !countsFrames(c) && !c.isClock():
		return 0
	case otherTimes.hasAny(words):
		return doubtful
	case countsFrames(c):
		return possible
	}
	return likely
}

// idScore says how well a column's name suits the id of an object.
func idScore(c *column) float64 {
	if c.Unnamed {
		return 0
	}
	words := c.words
	if len(words) == 1 && len(words[0].text) > 2 { // steamid, playername
		for _, suffix := range []string{"id", "name"} {
			subject, found := strings.CutSuffix(words[0].text, suffix)
			if found && (subjects[subject] || settings[subject]) {
				words = []word{{text: subject}, {text: suffix}}
			}
		}
	}
	rest := nameWords.without(idWords.without(words))
	isSubject := len(subjects.without(rest)) == 0
	switch {
	case settings.hasAny(rest):
		return doubtful
	case idWords.hasAny(words) && len(rest) == 0:
		return certain
	case idWords.hasAny(words) && isSubject:
		return certain - 0.1
	case isSubject && len(rest) > 0 || joinWords(words, "") == "name":
		return likely
	case idWords.hasAny(words) || nameWords.hasAny(words):
		return possible
	}
	return 0
}
