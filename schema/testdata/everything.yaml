# Every type and every key of the format. Declarations come in no useful order, on purpose.
format: 1
name: "Everything: a tour"
doc: Used by the tests of loading, exporting and generated code.
tick_rate: 60
x-shared: &health {type: int, range: [0, 100], default: 100}

classes:
  Pawn:
    doc: A player's body.
    extends: Actor
    role: autonomous
    facing: aim.yaw
    sight: 40
    rate: "health < 20 ? 60 : 20"
    baseline: sent
    priority: 3
    prioritizer: mine
    fields:
      aim: {type: Aim, predict: linear, code: 2}
      team: {type: Team, default: blue, when: initial_only}
      health: {<<: *health, notify: true, save: true, was: [hp], doc: Zero is dead.}
      alive: {type: bool, derive: health > 0}
      secret: {type: int, replicate: false}
      velocity: {type: Position, range: [-64, 64], code: [1, auto, 3], tolerance: 0.05}
      ghost: {type: Position, when: team == client.team, simulate: ghost + velocity * dt}
      stance: {type: flags, of: Stance, default: [crouched]}
      title: {type: string, max: 16, default: "null"}
      avatar: {type: bytes, max: 8, default: AQID}
      slots: {type: array, length: 3, of: {type: int, range: [1, 9]}, default: [4]}
      trail: {type: array, max: 4, of: Position, predict: none}
      scores: {type: map, key: Team, of: {type: int, range: [0, 999]}, max: 2, default: {red: 5}}
      last: {type: oneof, of: [Shot, Blast], default: {Blast: {radius: 2}}}
      target: {type: ref, of: Actor, save: true}
      spawns: {type: class, of: Actor, default: Pawn}
      curve: {type: custom, serializer: curve, version: 2, config: {knots: [1, 2.5], mode: "on"}, like: {type: vec2, bits: 16}}
    calls:
      Fire: {to: server, reliable: true, limit: 10, validate: shot.distance < 100 && alive, args: {shot: Shot}}
      Hurt: {to: client, args: {amount: *health, by: {type: ref, if: amount > 0}}}
      Cheer: {to: all, when: skip_owner}
  Actor:
    relevance: {always: pinned, follow: base, never: hidden, within: 150, when: net.line_of_sight, linger: 1500ms}
    fields:
      position: {type: Position, smooth: {snap: 10}}
      base: ref
      pinned: bool
      hidden: bool
  Prop:
    extends: Actor
    position: spot
    prioritizer: ahead
    relevance: {owner_only: true}
    fields:
      spot: {type: vec2, range: [[10, 20], [-20, -10]], precision: 0.5}
      turn: {type: quat, bits: 12, smooth: true}
      tilt: {type: rotator, bits: 8}
      up: normal
  Ledger:
    prioritizer: few
    rate: 1
    fields:
      total: int
      exact: {type: float, bits: 64, default: 0.1}

structs:
  Blast:
    extends: Shot
    fields:
      radius: {type: float, precision: 0.1, save: false}
  Shot:
    fields:
      start: Position
      hit: bool
      impact: {type: Position, if: hit && impact != start, else: "hit ? start : vec3(0, 0, 0)", was: end}
      distance: {type: float, derive: length(impact - start)}
      note: {type: string, replicate: false}
  Aim:
    doc: Where it looks.
    fields:
      yaw: {type: angle, bits: 10}
      pitch: {type: angle, predict: none, code: auto}

types:
  Position: Metres
  Metres: {type: vec3, range: [-512, 512], precision: 0.01}

enums:
  Team: [red, blue]
  Stance: {doc: How it stands., values: [{name: crouched, doc: Low.}, "on", in air]}

client:
  team: {type: Team, doc: Whose side it is on.}

prioritizers:
  mine: {kind: custom, throttle: 200, like: nearby}
  nearby: {kind: sphere, inner: 20, outer: 100, owner_boost: 2}
  ahead: {kind: view, angle: 120, outer: 200, inner_priority: 2, outside_priority: 0.05}
  few: {kind: count, limit: 2}

scenarios:
  tour:
    seed: 7
    duration: 1m
    area: [-10, 30, 50, -20]
    walls: [[0, -20, 0, 20]]
    clients:
      - name: player
        count: 2
        view: [hero, [5, 6]]
        set: {team: blue}
        join: 1s
        leave: 50s
        rate: 20
        budget: 1.5mbit
        link: {latency: 50ms, jitter: 10ms, loss: 2%, burst: 3, duplicate: 0.01, reorder: 1%}
      - {name: recorder, demo: true}
    objects:
      - name: hero
        class: Pawn
        count: 2
        owner: player
        set: {health: "=rand(50, 100)", aim.pitch: 10, target: crate, trail: [[1, 2, 3], "=vec3(index, 0, 0)"]}
        move: {kind: orbit, radius: 4, center: [1, 2]}
        drive: {health: "chance(0.01) ? rand(1, 100) : health"}
      - {name: crate, class: Prop, owner: hero1, move: {kind: patrol, points: [[10, -10], [20, -20]]}, spawn: 2s, lifetime: 5s, respawn: 0s}
      - {name: car, class: Actor, trace: {file: match.csv, step: frame, columns: {position: [x, y, z], hidden: gone}}}
    events:
      - {at: 1s, every: 100ms, until: 5s, from: player1, object: hero1, call: Fire, args: {shot: {hit: true}}}
      - {at: 6s, object: hero2, owner: null, priority: 9, hide: player1}
      - {at: 7s, client: player, link: {loss: 100%}, budget: 8kbit, view: [], rate: 5, set: {team: red}}
      - {at: 8s, object: "car:12", tear_off: true}
    expect:
      - converged && received("player1", "Pawn.health") > 0
