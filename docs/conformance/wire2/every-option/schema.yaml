# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "c8c91f64149f5662"
name: "Everything: a tour"
doc: "Used by the tests of loading, exporting and generated code."
tick_rate: 60

client:
  team: {type: Team, default: red, doc: Whose side it is on.}

enums:
  Team: [red, blue]
  Stance: {values: [{name: crouched, doc: Low.}, "on", in air], doc: How it stands.}

types:
  Position: {type: vec3, range: [-512, 512], precision: 0.01, default: [0, 0, 0]}
  Metres: {type: vec3, range: [-512, 512], precision: 0.01, default: [0, 0, 0]}

structs:
  Blast:
    extends: Shot
    fields:
      radius: {type: float, precision: 0.1, default: 0, save: false}
  Shot:
    fields:
      start: {type: vec3, range: [-512, 512], precision: 0.01, default: [0, 0, 0], save: true}
      hit: {type: bool, default: false, save: true}
      impact: {type: vec3, range: [-512, 512], precision: 0.01, default: [0, 0, 0], if: "hit && impact != start", else: "hit ? start : vec3(0, 0, 0)", save: true, was: [end]}
      distance: {type: float, bits: 32, default: 0, derive: "length(impact - start)", save: true}
      note: {type: string, max: 255, default: "", replicate: false, save: true}
  Aim:
    doc: Where it looks.
    fields:
      yaw: {type: angle, bits: 10, default: 0, save: true}
      pitch: {type: angle, bits: 16, default: 0, predict: none, code: auto, save: true}

prioritizers:
  mine: {kind: custom, like: nearby, owner_boost: 1, throttle: 200}
  nearby: {kind: sphere, inner: 20, outer: 100, inner_priority: 1, outer_priority: 0.2, outside_priority: 0.1, owner_boost: 2}
  ahead: {kind: view, angle: 120, inner: 0, outer: 200, inner_priority: 2, outer_priority: 2, outside_priority: 0.05, owner_boost: 1}
  few: {kind: count, limit: 2, owner_boost: 1}

classes:
  Pawn:
    doc: "A player's body."
    extends: Actor
    role: autonomous
    baseline: sent
    position: position
    facing: aim.yaw
    sight: 40
    rate: "health < 20 ? 60 : 20"
    priority: 3
    prioritizer: mine
    fields:
      aim: {type: Aim, predict: linear, code: 2, save: false}
      team: {type: Team, default: blue, when: initial_only, save: false}
      health: {type: int, range: [0, 100], default: 100, predict: delta, code: auto, notify: true, save: true, was: [hp], doc: Zero is dead.}
      alive: {type: bool, default: false, derive: "health > 0", save: false}
      secret: {type: int, default: 0, predict: delta, code: auto, replicate: false, save: false}
      velocity: {type: vec3, range: [-64, 64], precision: 0.01, default: [0, 0, 0], predict: delta, code: [1, auto, 3], tolerance: 0.05, save: false}
      ghost: {type: vec3, range: [-512, 512], precision: 0.01, default: [0, 0, 0], predict: delta, code: auto, when: "team == client.team", simulate: "ghost + velocity * dt", save: false}
      stance: {type: flags, of: Stance, default: [crouched], save: false}
      title: {type: string, max: 16, default: "null", save: false}
      avatar: {type: bytes, max: 8, default: "AQID", save: false}
      slots: {type: array, of: {type: int, range: [1, 9], default: 1}, length: 3, default: [4, 1, 1], save: false}
      trail: {type: array, of: {type: vec3, range: [-512, 512], precision: 0.01, default: [0, 0, 0]}, max: 4, default: [], predict: none, save: false}
      scores: {type: map, key: {type: Team, default: red}, of: {type: int, range: [0, 999], default: 0}, max: 2, default: {red: 5}, save: false}
      last: {type: oneof, of: [Shot, Blast], default: {Blast: {radius: 2}}, save: false}
      target: {type: ref, default: null, save: true}
      spawns: {type: class, of: Actor, default: Pawn, save: false}
      curve: {type: custom, serializer: curve, version: 2, config: {knots: [1, 2.5], mode: "on"}, like: {type: vec2, bits: 16, default: [0, 0]}, save: false}
    calls:
      Fire:
        to: server
        reliable: true
        validate: "shot.distance < 100 && alive"
        limit: 10
        args:
          shot: {type: Shot}
      Hurt:
        to: client
        reliable: false
        args:
          amount: {type: int, range: [0, 100], default: 100}
          by: {type: ref, default: null, if: "amount > 0"}
      Cheer:
        to: all
        reliable: false
        when: skip_owner
  Actor:
    role: simulated
    baseline: acked
    position: position
    priority: 1
    relevance: {always: pinned, follow: base, never: hidden, within: 150, when: net.line_of_sight, linger: 1.5s}
    fields:
      position: {type: vec3, range: [-512, 512], precision: 0.01, default: [0, 0, 0], predict: delta, code: auto, smooth: {snap: 10}, save: false}
      base: {type: ref, default: null, save: false}
      pinned: {type: bool, default: false, save: false}
      hidden: {type: bool, default: false, save: false}
  Prop:
    extends: Actor
    role: simulated
    baseline: acked
    position: spot
    priority: 1
    prioritizer: ahead
    relevance: {owner_only: true}
    fields:
      spot: {type: vec2, range: [[10, 20], [-20, -10]], precision: 0.5, default: [10, -10], predict: delta, code: auto, save: false}
      turn: {type: quat, bits: 12, default: [0, 0, 0, 1], predict: delta, code: auto, smooth: true, save: false}
      tilt: {type: rotator, bits: 8, default: [0, 0, 0], predict: delta, code: auto, save: false}
      up: {type: normal, bits: 11, default: [0, 0, 1], predict: delta, code: auto, save: false}
  Ledger:
    role: simulated
    baseline: acked
    rate: 1
    priority: 1
    prioritizer: few
    fields:
      total: {type: int, default: 0, predict: delta, code: auto, save: false}
      exact: {type: float, bits: 64, default: 0.1, predict: delta, code: auto, save: false}
