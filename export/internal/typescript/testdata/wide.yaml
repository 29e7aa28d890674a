# Ints at the ends of 64 bits, in a design whose every class has `baseline: sent`.
format: 1
classes:
  Account:
    baseline: sent
    fields:
      id: { type: int, range: [0, 18446744073709551615] }
      high:
        {
          type: int,
          range: [18446744073709551000, 18446744073709551615],
          default: 18446744073709551615,
          predict: linear,
        }
      signed: int
      owners: { type: map, max: 4, key: { type: int, range: [0, 18446744073709551615] }, of: bool }
      large: { type: bool, derive: id > 1000 }
      next: { type: int, range: [0, 18446744073709551615], derive: id + 1 }
    calls:
      Claim: { to: server, reliable: true, args: { id: { type: int, range: [0, 18446744073709551615] } } }
