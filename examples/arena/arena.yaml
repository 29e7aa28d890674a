# The design of the example game. After changing it, run `go generate ./examples/arena/...`.
format: 1
name: arena
tick_rate: 30

types:
  Position: {type: vec2, range: [[-32, 32], [-20, 20]], precision: 0.01}
  Aim: {type: angle, bits: 8}
  Axis: {type: int, range: [-1, 1]}
  Name: {type: string, max: 24}
  Line: {type: string, max: 120}

structs:
  Input:
    doc: What a player does in one tick.
    fields:
      right: Axis
      up: Axis
      aim: Aim
      fire: bool

prioritizers:
  nearby: {kind: sphere, inner: 10, outer: 40, inner_priority: 1, outer_priority: 0.3, outside_priority: 0.2, owner_boost: 4}

classes:
  Pawn:
    doc: A player's body. Its owner predicts it, and the others see it interpolated.
    role: autonomous
    facing: aim
    priority: 3
    prioritizer: nearby
    history: 500ms
    fields:
      position: {type: Position, predict: linear, smooth: true}
      aim: {type: Aim, when: skip_owner, smooth: true}
      name: {type: Name, when: initial_only}
      health: {type: int, range: [0, 100], default: 100}
      reload: {type: int, range: [0, 8], when: owner_only, doc: Inputs until it can fire again.}
      last_input: {type: int, when: owner_only, predict: linear}
    calls:
      Move: {to: server, input: last_input, args: {input: Input}}

  Bolt:
    doc: A shot in flight. It is sent once, and clients move it themselves.
    priority: 2
    fields:
      position: {type: Position, when: initial_only, simulate: position + velocity * dt}
      velocity: {type: vec2, range: [-32, 32], precision: 0.1, when: initial_only}
      input: {type: int, range: [0, 4294967295], when: owner_only, doc: The number of the input that fired it.}

  Pillar:
    doc: Cover. Pillars never change, so they cost nothing after the first sync.
    fields:
      position: {type: Position, save: true}
      radius: {type: float, range: [0, 6], precision: 0.1, save: true}

  Medkit:
    doc: Heals whoever takes it, and is hidden until it comes back.
    relevance: {never: back_in > 0}
    fields:
      position: {type: Position, save: true}
      back_in: {type: int, range: [0, 1000], replicate: false, save: true, doc: In ticks.}

  Score:
    doc: A player's record. It outlives the connection, and the server.
    relevance: {never: "!online"}
    rate: 5
    fields:
      name: {type: Name, save: true}
      kills: {type: int, save: true}
      deaths: {type: int, save: true}
      online: {type: bool, replicate: false}
      left_at: {type: Position, replicate: false, save: true}

  Room:
    doc: What everyone hears.
    calls:
      Say: {to: server, from: anyone, reliable: true, limit: 3, args: {text: Line}}
      Chat:
        doc: A line from a player, or from the game when the speaker is empty.
        to: all
        reliable: true
        args: {speaker: Name, text: Line}

scenarios:
  brawl:
    duration: 20s
    area: [60, 36]
    clients:
      - {name: player, count: 8, view: pawn, budget: 64kbit, link: {latency: 40ms, jitter: 8ms, loss: 2%}}
    objects:
      - name: pawn
        class: Pawn
        count: 8
        owner: player
        set: {name: player}
        move: {kind: wander, speed: 9, turn: 240}
        drive: {health: "chance(0.02) ? rand(1, 100) : health"}
      - name: bolt
        class: Bolt
        count: 16
        set: {velocity: "=vec2(rand(-20, 20), rand(-20, 20))"}
        lifetime: 700ms
        respawn: 300ms
      - {name: pillar, class: Pillar, count: 9, set: {radius: 2}}
      - {name: medkit, class: Medkit, count: 4}
      - {name: score, class: Score, count: 8, set: {name: player, online: true}}
      - {name: room, class: Room}
    events:
      - {at: 500ms, every: 33.333333ms, from: player, object: pawn, call: Move, args: {input: {right: 1, aim: "=rand(0, 360)"}}}
      - {at: 2s, every: 4s, object: room, call: Chat, args: {speaker: player, text: good game}}
    expect:
      - converged && kbps_down < 32
