format: 1
name: prediction
types:
  Position: {type: vec2, range: [-100, 100], precision: 0.01}
classes:
  Pawn:
    role: autonomous
    history: 500ms
    fields:
      position: {type: Position, smooth: true}
      health: {type: int, range: [0, 100], default: 100}
      last_input: {type: int, when: owner_only}
    calls:
      Move: {to: server, input: last_input, args: {run: {type: int, range: [-1, 1]}, throw: bool}}
      Shoot: {to: server, limit: 10, args: {aim: Position}}
  Grenade:
    fields:
      position: {type: Position, when: initial_only, simulate: "position + vec2(0, 10) * dt"}
      input: {type: int, range: [0, 4294967295], when: owner_only}
