format: 1
classes:
  Runner:
    fields:
      last_input: int
      x: { type: float, precision: 0.01, smooth: true }
      stride: { type: float, when: skip_owner }
      age: { type: float, precision: 0.01, simulate: age + dt }
    calls:
      Move: { to: server, input: last_input, args: { by: float } }
