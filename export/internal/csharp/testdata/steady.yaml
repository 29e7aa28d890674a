# A little of everything that a game does on every frame.
format: 1
structs:
  Aim: { fields: { held: bool, turn: { type: quat, if: held }, size: { type: float, derive: "held ? 2 : 1" } } }
classes:
  Hero:
    role: autonomous
    fields:
      position: { type: vec2, precision: 0.01, smooth: true }
      last_input: int
      name: { type: string, default: ada }
      aim: { type: Aim, smooth: true, notify: true }
      height: { type: float, range: [0, 50], precision: 0.01, accuracy: { within: 0.5 }, smooth: true }
      target: ref
      bag: { type: array, max: 12, of: { type: int, range: [0, 5] }, notify: true }
      scores: { type: map, max: 6, key: { type: int, range: [0, 9] }, of: { type: int, range: [0, 3] }, notify: true }
    calls:
      Move: { to: server, input: last_input, args: { step: { type: vec2, precision: 0.01 } } }
      Say: { to: server, reliable: true, args: { text: string } }
      Heard: { to: all, reliable: true, args: { text: string } }
  Bolt:
    fields:
      position: { type: vec2, precision: 0.01, when: initial_only, simulate: "position + vec2(dt, 0)" }
