# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "9a937089bef1efc7"
tick_rate: 30

enums:
  Team: [red, blue, green]

types:
  Wide: {type: float, bits: 64, default: 0}
  Point: {type: vec3, bits: 64, default: [0, 0, 0]}
  Small: {type: int, range: [-4, 4], default: 0}
  Word: {type: string, max: 3, default: ""}

structs:
  Shot:
    fields:
      hit: {type: bool, default: false, save: true}
      power: {type: int, range: [-4, 4], default: 3, save: true}
      at: {type: vec3, bits: 64, default: [0, 0, 0], if: hit, else: "vec3(power, 1, -1)", save: true}
  Heal:
    fields:
      amount: {type: int, range: [-4, 4], default: 0, save: true}
  Guarded:
    fields:
      items: {type: array, of: {type: int, range: [-4, 4], default: 0}, max: 3, default: [], save: true}
      teams: {type: flags, of: Team, default: [], save: true}
      a: {type: int, range: [-4, 4], default: 0, if: "len(items) > 1 && items[-1] < 0", else: "items[0] * 9", save: true}
      b: {type: int, range: [-4, 4], default: 0, if: "a in items || Team.blue in teams", save: true}
      target: {type: ref, default: null, save: true}
      aimed: {type: bool, default: false, derive: "target != nil", save: true}

classes:
  Base:
    role: simulated
    baseline: acked
    priority: 1
    fields:
      hidden: {type: int, default: 0, predict: delta, code: auto, replicate: false, save: false}
      i: {type: int, default: 0, predict: delta, code: auto, save: false}
      j: {type: int, default: 0, predict: delta, code: auto, save: false}
      n: {type: int, range: [-4, 4], default: 0, predict: delta, code: auto, save: false}
      x: {type: float, bits: 64, default: 0, predict: delta, code: auto, save: false}
      y: {type: float, range: [-3, 3], precision: 0.5, default: 0, predict: delta, code: auto, save: false}
      "on": {type: bool, default: false, save: false}
  Sums:
    extends: Base
    role: simulated
    baseline: acked
    priority: 1
    fields:
      later: {type: int, default: 0, predict: delta, code: auto, derive: "wrapped + 1", save: false}
      wrapped: {type: int, default: 0, predict: delta, code: auto, derive: "i * j + i - j", save: false}
      rest: {type: int, default: 0, predict: delta, code: auto, derive: "i % n - -n", save: false}
      size: {type: int, default: 0, predict: delta, code: auto, derive: "abs(i) + min(i, j) - max(n, 2) + clamp(j, -5, 9007199254740993)", save: false}
      cut: {type: int, default: 0, predict: delta, code: auto, derive: "int(x * 1e17) + int(y / y)", save: false}
      stored: {type: int, default: 0, predict: delta, code: auto, derive: "x * 3", save: false}
      ratio: {type: float, bits: 64, default: 0, predict: delta, code: auto, derive: i / n, save: false}
      floats: {type: float, bits: 64, default: 0, predict: delta, code: auto, derive: "-x * y - -2.5 + x % y + abs(y) + min(x, y) * max(x, 1) - clamp(x, -1, 1)", save: false}
      whole: {type: float, bits: 64, default: 0, predict: delta, code: auto, derive: "floor(y) + ceil(y) * 10 + round(y) * 100 + sqrt(abs(x))", save: false}
      waves: {type: float, bits: 64, default: 0, predict: delta, code: auto, derive: "round(1000 * (sin(y) + cos(y) + atan2(y, n) + 1.1 ** y))", save: false}
      order: {type: bool, default: false, derive: "(i < j) == (x >= y) && !(n <= 0) || i > 9007199254740993 || x != y && on", save: false}
      chosen: {type: bool, default: false, derive: "(on ? 1 : 2) == (n > 0 ? 3 : 1) || (n == 1 ? y : 0.5) == 0", save: false}
  Vectors:
    extends: Base
    role: simulated
    baseline: acked
    priority: 1
    fields:
      p: {type: vec3, bits: 64, default: [0, 0, 0], predict: delta, code: auto, save: false}
      flat: {type: vec2, bits: 32, default: [0, 0], predict: delta, code: auto, save: false}
      up: {type: normal, bits: 11, default: [0, 0, 1], predict: delta, code: auto, save: false}
      turn: {type: quat, bits: 10, default: [0, 0, 0, 1], predict: delta, code: auto, save: false}
      look: {type: rotator, bits: 16, default: [0, 0, 0], predict: delta, code: auto, save: false}
      sum: {type: vec3, bits: 64, default: [0, 0, 0], predict: delta, code: auto, derive: "(p + up) * p - up / y + -p * 2 + 3 * up / p", save: false}
      across: {type: vec3, bits: 64, default: [0, 0, 0], predict: delta, code: auto, derive: "normalize(cross(p, up))", save: false}
      half: {type: vec2, bits: 32, default: [0, 0], predict: delta, code: auto, derive: "normalize(flat / 2 - vec2(x, n))", save: false}
      measure: {type: float, bits: 64, default: 0, predict: delta, code: auto, derive: "length(p) + dot(turn, quat(0, x, 0, 1)) + distance(p, up) + (p - up).z + turn.w + look.yaw", save: false}
      level: {type: bool, default: false, derive: "p == vec3(0, 0, 0) || [p.x, p.y] != flat && on", save: false}
  Texts:
    extends: Base
    role: simulated
    baseline: acked
    priority: 1
    fields:
      a: {type: string, max: 3, default: "", save: false}
      b: {type: string, max: 3, default: "", save: false}
      raw: {type: bytes, max: 3, default: "", save: false}
      joined: {type: string, max: 255, default: "", derive: "on ? a + \"é\" + b : string(i)", save: false}
      count: {type: int, default: 0, predict: delta, code: auto, derive: "len(a) * 10 + len(raw)", save: false}
      before: {type: bool, default: false, derive: "a < b || a == \"語\"", save: false}
      within: {type: bool, default: false, derive: a contains b, save: false}
      ends: {type: bool, default: false, derive: "(a + b) startsWith \"a\" || b endsWith a", save: false}
  Containers:
    extends: Base
    role: simulated
    baseline: acked
    priority: 1
    fields:
      team: {type: Team, default: red, save: false}
      teams: {type: flags, of: Team, default: [], save: false}
      kind: {type: class, default: null, save: false}
      target: {type: ref, default: null, save: false}
      shots: {type: array, of: {type: Shot}, max: 3, default: [], save: false}
      scores: {type: map, key: {type: Team, default: red}, of: {type: int, range: [-4, 4], default: 2}, max: 64, default: {green: 1, red: 3}, save: false}
      act: {type: oneof, of: [Shot, Heal], default: null, save: false}
      guarded: {type: Guarded, save: false}
      ranked: {type: bool, default: false, derive: "team > Team.red && team in teams || team in [red, green] && len(teams) == 1", save: false}
      marks: {type: flags, of: Team, default: [], derive: "[team, Team.red]", save: false}
      power: {type: int, default: 0, predict: delta, code: auto, derive: "shots[n].power + scores[team] * 10 + len(scores) * 100 + act.Shot.power * 1000", save: false}
      scored: {type: bool, default: false, derive: "team in scores && Heal in act || scores == {}", save: false}
      same: {type: bool, default: false, derive: "shots[0] == act.Shot || act == nil || kind == Texts", save: false}
      made: {type: Shot, derive: "{hit: on, power: n}", save: false}
      held: {type: oneof, of: [Shot, Heal], default: null, derive: "on ? {Heal: {amount: n}} : nil", save: false}
      pair: {type: array, of: {type: float, bits: 64, default: 0}, max: 64, default: [], derive: "[x, y / y]", save: false}
      aimed: {type: bool, default: false, derive: "target != nil", save: false}
      copy: {type: ref, default: null, derive: target, save: false}
      drift: {type: float, bits: 64, default: 0, predict: delta, code: auto, simulate: "target == self ? 0 : drift + dt", save: false}
      still: {type: bool, default: false, simulate: "target == self", save: false}
