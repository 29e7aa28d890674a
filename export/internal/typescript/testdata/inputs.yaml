format: 1
classes:
  Runner:
    fields:
      last_input: int
      x: { type: float, precision: 0.01, smooth: true }
    calls:
      Move: { to: server, input: last_input, args: { by: float } }
