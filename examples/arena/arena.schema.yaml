# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "8b2d31400de840fe"
name: arena
tick_rate: 30

types:
  Position: {type: vec2, range: [[-32, 32], [-20, 20]], precision: 0.01, default: [0, 0]}
  Aim: {type: angle, bits: 8, default: 0}
  Axis: {type: int, range: [-1, 1], default: 0}
  Name: {type: string, max: 24, default: ""}
  Line: {type: string, max: 120, default: ""}

structs:
  Input:
    doc: What a player does in one tick.
    fields:
      right: {type: int, range: [-1, 1], default: 0, save: true}
      up: {type: int, range: [-1, 1], default: 0, save: true}
      aim: {type: angle, bits: 8, default: 0, save: true}
      fire: {type: bool, default: false, save: true}

prioritizers:
  nearby: {kind: sphere, inner: 10, outer: 40, inner_priority: 1, outer_priority: 0.3, outside_priority: 0.2, owner_boost: 4}

classes:
  Pawn:
    doc: "A player's body. Its owner predicts it, and the others see it interpolated."
    role: autonomous
    baseline: acked
    position: position
    facing: aim
    history: 500ms
    priority: 3
    prioritizer: nearby
    fields:
      position: {type: vec2, range: [[-32, 32], [-20, 20]], precision: 0.01, default: [0, 0], predict: linear, code: auto, smooth: true, save: false}
      aim: {type: angle, bits: 8, default: 0, predict: delta, code: auto, when: skip_owner, smooth: true, save: false}
      name: {type: string, max: 24, default: "", when: initial_only, save: false}
      health: {type: int, range: [0, 100], default: 100, predict: delta, code: auto, save: false}
      reload: {type: int, range: [0, 8], default: 0, predict: delta, code: auto, when: owner_only, save: false, doc: Inputs until it can fire again.}
      last_input: {type: int, default: 0, predict: linear, code: auto, when: owner_only, save: false}
    calls:
      Move:
        to: server
        reliable: false
        input: last_input
        args:
          input: {type: Input}
  Bolt:
    doc: "A shot in flight. It is sent once, and clients move it themselves."
    role: simulated
    baseline: acked
    position: position
    priority: 2
    fields:
      position: {type: vec2, range: [[-32, 32], [-20, 20]], precision: 0.01, default: [0, 0], predict: delta, code: auto, when: initial_only, simulate: "position + velocity * dt", save: false}
      velocity: {type: vec2, range: [-32, 32], precision: 0.1, default: [0, 0], predict: delta, code: auto, when: initial_only, save: false}
      input: {type: int, range: [0, 4294967295], default: 0, predict: delta, code: auto, when: owner_only, save: false, doc: The number of the input that fired it.}
  Pillar:
    doc: "Cover. Pillars never change, so they cost nothing after the first sync."
    role: simulated
    baseline: acked
    position: position
    priority: 1
    fields:
      position: {type: vec2, range: [[-32, 32], [-20, 20]], precision: 0.01, default: [0, 0], predict: delta, code: auto, save: true}
      radius: {type: float, range: [0, 6], precision: 0.1, default: 0, predict: delta, code: auto, save: true}
  Medkit:
    doc: "Heals whoever takes it, and is hidden until it comes back."
    role: simulated
    baseline: acked
    position: position
    priority: 1
    relevance: {never: "back_in > 0"}
    fields:
      position: {type: vec2, range: [[-32, 32], [-20, 20]], precision: 0.01, default: [0, 0], predict: delta, code: auto, save: true}
      back_in: {type: int, range: [0, 1000], default: 0, predict: delta, code: auto, replicate: false, save: true, doc: In ticks.}
  Score:
    doc: "A player's record. It outlives the connection, and the server."
    role: simulated
    baseline: acked
    rate: 5
    priority: 1
    relevance: {never: "!online"}
    fields:
      name: {type: string, max: 24, default: "", save: true}
      kills: {type: int, default: 0, predict: delta, code: auto, save: true}
      deaths: {type: int, default: 0, predict: delta, code: auto, save: true}
      online: {type: bool, default: false, replicate: false, save: false}
      left_at: {type: vec2, range: [[-32, 32], [-20, 20]], precision: 0.01, default: [0, 0], predict: delta, code: auto, replicate: false, save: true}
  Room:
    doc: What everyone hears.
    role: simulated
    baseline: acked
    priority: 1
    calls:
      Say:
        to: server
        reliable: true
        from: anyone
        limit: 3
        args:
          text: {type: string, max: 120, default: ""}
      Chat:
        doc: "A line from a player, or from the game when the speaker is empty."
        to: all
        reliable: true
        args:
          speaker: {type: string, max: 24, default: ""}
          text: {type: string, max: 120, default: ""}
