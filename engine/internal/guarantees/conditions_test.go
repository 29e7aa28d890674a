package guarantees_test

import (
	"bytes"
	"math/big"
	"slices"
	"testing"

	"github.com/repwright/repwright/engine"
)

type pawn struct{ Always, Nobody, Initial, Owner, Skip, Either, Simulated, Autonomous, Replay, Live, Last int }

const presets = `
classes:
  Pawn:
    role: autonomous
    fields:
      always: int
      nobody: {type: int, when: never}
      initial: {type: int, when: initial_only}
      owner: {type: int, when: owner_only}
      skip: {type: int, when: skip_owner}
      either: {type: int, when: initial_or_owner}
      simulated: {type: int, when: simulated_only}
      autonomous: {type: int, when: autonomous_only}
      replay: {type: int, when: replay_only}
      live: {type: int, when: skip_replay}
      last: {type: int, when: net.tear_off}`

func every(n int) pawn { return pawn{n, n, n, n, n, n, n, n, n, n, n} }

func TestEachPresetReachesWhomItNames(t *testing.T) {
	g := newGame[pawn](t, "Pawn", presets)
	owner, other, recorder := g.join(), g.join(), g.join()
	recorder.Conn.SetDemo(true)
	o := g.class.Spawn(every(1), engine.OwnedBy(owner.Conn))
	g.Settle()
	*o.Edit() = every(2)
	g.Settle()
	equal(t, "the owner's", owner.sees(t, o), pawn{Always: 2, Initial: 1, Owner: 2, Either: 2, Autonomous: 2, Live: 2})
	equal(t, "another's", other.sees(t, o), pawn{Always: 2, Initial: 1, Skip: 2, Either: 1, Simulated: 2, Live: 2})
	equal(t, "the recorder's", recorder.sees(t, o), pawn{Always: 2, Initial: 1, Skip: 2, Either: 1, Simulated: 2, Replay: 2})
	equal(t, "the owner's role", o.RemoteRole(owner.Conn), owner.Find(o.ID()).Role())
	equal(t, "the other's role", o.RemoteRole(other.Conn), engine.RoleSimulated)
}

func TestOwnershipMovesWithNoWrite(t *testing.T) {
	g := newGame[pawn](t, "Pawn", presets)
	old, heir := g.join(), g.join()
	holder := g.class.Spawn(pawn{}, engine.OwnedBy(old.Conn))
	o := g.class.Spawn(every(1), engine.OwnedBy(holder))
	g.Settle()
	check(holder.SetOwner(heir.Conn))
	g.Settle()
	equal(t, "the new owner's owner-only field", heir.sees(t, o).Owner, 1)
	equal(t, "the old owner's skip-owner field", old.sees(t, o).Skip, 1)
	*o.Edit() = every(2)
	g.Settle()
	equal(t, "the old owner's owner-only field", old.sees(t, o).Owner, 1)
	equal(t, "the new owner's skip-owner field", heir.sees(t, o).Skip, 1)
	old.wantLog(t, "spawn 1 autonomous", "spawn 2 autonomous", "role 1 simulated", "role 2 simulated")
	if holder.SetOwner(o) == nil {
		t.Error("an object came to own itself")
	}
}

func TestATornOffObjectStaysWithItsLastStateAndLaterClientsNeverGetIt(t *testing.T) {
	g := newGame[pawn](t, "Pawn", presets)
	p, o := g.join(), g.class.Spawn(every(1))
	g.Settle()
	*o.Edit() = every(2)
	o.TearOff()
	g.losing(p, 5)
	late := g.join()
	g.Settle()
	equal(t, "the tear-off field", p.sees(t, o).Last, 2)
	equal(t, "the role", p.Find(o.ID()).Role(), engine.RoleAuthority)
	p.wantLog(t, "spawn 1 simulated", "remove 1 torn_off")
	late.wantLog(t)
}

type spy struct {
	Team   string
	Secret []byte
	Code   int
}

const spies = `
client: {team: Team}
enums: {Team: [red, blue]}
classes:
  Spy:
    fields:
      team: Team
      secret: {type: bytes, max: 9000, when: team == client.team}
      code: {type: int, when: team == client.team}`

// holds reports whether any packet has those bytes in it, at any bit.
func holds(packets [][]byte, secret []byte) bool {
	return slices.ContainsFunc(packets, func(packet []byte) bool {
		backwards := slices.Clone(packet)
		slices.Reverse(backwards)
		for shift := range uint(8) {
			shifted := new(big.Int).Rsh(new(big.Int).SetBytes(backwards), shift).Bytes()
			if slices.Reverse(shifted); bytes.Contains(shifted, secret) {
				return true
			}
		}
		return false
	})
}

func TestAWithheldValueIsInNoPacketUntilItsConditionTurnsTrue(t *testing.T) {
	secret := []byte("attack at dawn")
	g := newGame[spy](t, "Spy", spies)
	p, o := g.join(), g.class.Spawn(spy{Team: "blue", Secret: secret, Code: 1000})
	p.Down.Keep = true
	g.Settle()
	o.Edit().Code = 1001
	g.Settle()
	equal(t, "the secret being on the wire", holds(p.Down.Sent, secret), false)

	check(p.Conn.Set("team", "blue"))
	g.Settle()
	equal(t, "the secret being on the wire", holds(p.Down.Sent, secret), true)
	equal(t, "the code", p.sees(t, o).Code, 1001)

	o.Edit().Team, o.Edit().Code = "red", 1002
	g.Settle()
	equal(t, "the code that the client keeps", p.sees(t, o).Code, 1001)
}

func TestALargeValueStopsInMidTransferWhenItsConditionTurnsFalse(t *testing.T) {
	secret := []byte("attack at dawn")
	g := newGame[spy](t, "Spy", spies)
	p, o := g.join(), g.class.Spawn(spy{Team: "red", Secret: bytes.Repeat(secret, 600)})
	p.Conn.SetBudget(32_000)
	g.Step(10)
	o.Edit().Team = "blue"
	p.Down.Keep = true
	g.Settle()
	equal(t, "the secret being on the wire", holds(p.Down.Sent, secret), false)
	equal(t, "the client's secret", len(p.sees(t, o).Secret), 0)
}

func TestAConditionReadsAMemberThatIsNeverSent(t *testing.T) {
	type lock struct {
		Size int
		Open bool
	}
	type chest struct {
		Lock lock
		Gold int
	}
	g := newGame[chest](t, "Chest", `
structs:
  Lock: {fields: {size: int, open: {type: bool, replicate: false}}}
classes:
  Chest:
    fields:
      lock: Lock
      gold: {type: int, when: lock.open}`)
	player := g.join()
	o := g.class.Spawn(chest{lock{Size: 3}, 50})
	g.Settle()
	equal(t, "the locked chest", player.sees(t, o), chest{Lock: lock{Size: 3}})
	o.Edit().Lock.Open = true
	g.Settle()
	equal(t, "the open chest", player.sees(t, o), chest{lock{Size: 3}, 50})
}
