# States and calls that outgrow a packet, and so go as reliable messages.
format: 1
types:
  Grid: { type: array, max: 20, of: { type: array, max: 12, of: { type: vec2, bits: 64 } } }
classes:
  Map:
    fields: { ground: Grid, sky: { type: Grid, when: owner_only }, age: int, next: ref }
    calls:
      Paint: { to: all, reliable: true, args: { grid: Grid } }
      Upload: { to: server, reliable: true, args: { grid: Grid } }
