# A shooting range, for a real game to be captured. Its history is too short for a slow link.
format: 1
classes:
  Gunner:
    fields:
      position: {type: vec2, precision: 0.01}
      last_input: {type: int, when: owner_only}
    calls:
      Act: {to: server, input: last_input, args: {shoot: bool}}
  Duck:
    history: 300ms
    fields:
      position: {type: vec2, precision: 0.01, smooth: true}
