# One of everything that a form can show, in both long and short spellings.
format: 1
name: everything
client: {team: Team}

enums:
  Team: [red, blue]
  Mood:
    doc: How it feels.
    values: [calm, {name: angry, doc: Beware.}]

types:
  Position: {type: vec3, range: [[-64, 64], [-64, 64], [0, 16]], precision: 0.01}
  Scale: &scale {type: float, range: [0, 4], precision: 0.1}

structs:
  Hit: {fields: {damage: int}}
  Shot:
    extends: Hit
    fields:
      hit: bool
      impact: {type: Position, if: hit}

prioritizers:
  near: {kind: sphere, outer: 50}
  ahead: {kind: view}
  few: {kind: count, limit: 2}
  mine: {kind: custom, like: near}

classes:
  Actor:
    relevance: {within: 80}
    fields:
      position: {type: Position, smooth: true}
      base: ref
  Pawn:
    extends: Actor
    fields:
      yaw: angle
      turn: quat
      size: *scale
      raw: float
      lean: {type: angle, accuracy: {within: 1, per_distance: 0.01}}
      last_input: {type: int, when: owner_only}
      health:
        type: int
        range: [0, 100]   # percent
      moods: {type: flags, of: Mood}
      name: string
      bag: {type: array, of: {type: int, range: [0, 9]}}
      ammo: {type: map, key: Team, of: int}
      last: {type: oneof, of: [Hit, Shot]}
      curve: {type: custom, serializer: curve, like: float}
    calls:
      Fire: {to: server, args: {shot: Shot}}
      Cheer: {to: all}

scenarios:
  match:
    walls: [[0, 0, 1, 1], [2, 2, 3, 3]]
    clients:
      - alice
      - {name: bob, count: 2, set: {team: blue}, link: {loss: 1%}}
    objects:
      - {name: hero, class: Pawn, owner: alice, move: wander, set: {health: 5}, drive: {yaw: yaw + 1}}
      - {name: moon, class: Actor, move: {kind: orbit}}
      - {name: guard, class: Actor, move: {kind: patrol, points: [[0, 0], [1, 1, 1]]}}
      - {name: ball, class: Actor, move: {kind: ballistic}}
      - {name: car, class: Actor, trace: {file: cars.csv, columns: {position: [x, y, z]}}}
      - {name: van, class: Actor, trace: {file: cars.csv, columns: {position: {from: [x, y, z], scale: 2}}}}
    events:
      - {at: 1s, from: alice, object: hero, call: Fire, priority: 2}
      - {at: 2s, client: bob1, budget: 8kbit}
    expect: converged
  playtest:
    capture: match.capture
