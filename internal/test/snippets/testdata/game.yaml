format: 1
structs:
  Shot: {fields: {power: float}}
classes:
  Pawn:
    fields: {position: vec3, health: {type: int, range: [0, 100]}, ammo: int}
    calls:
      Fire: {to: server, args: {shot: Shot}}
