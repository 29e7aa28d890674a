# Every operation that a client computes. What may differ in its last bit is rounded.
format: 1
enums: { Team: [red, blue, green] }
types:
  Wide: { type: float, bits: 64 }
  Point: { type: vec3, bits: 64 }
  Small: { type: int, range: [-4, 4] }
  Word: { type: string, max: 3 }
structs:
  Shot:
    {
      fields:
        { hit: bool, power: { type: Small, default: 3 }, at: { type: Point, if: hit, else: "vec3(power, 1, -1)" } },
    }
  Heal: { fields: { amount: Small } }
  Guarded:
    fields:
      items: { type: array, of: Small, max: 3 }
      teams: { type: flags, of: Team }
      a: { type: Small, if: "len(items) > 1 && items[-1] < 0", else: "items[0] * 9" }
      b: { type: Small, if: "a in items || Team.blue in teams" }
      target: ref
      aimed: { type: bool, derive: target != nil }
classes:
  Base:
    fields:
      hidden: { type: int, replicate: false }
      i: int
      j: int
      n: Small
      x: Wide
      y: { type: float, range: [-3, 3], precision: 0.5 }
      on: bool
  Sums:
    extends: Base
    fields:
      later: { type: int, derive: wrapped + 1 }
      wrapped: { type: int, derive: i * j + i - j }
      rest: { type: int, derive: i % n - -n }
      size: { type: int, derive: "abs(i) + min(i, j) - max(n, 2) + clamp(j, -5, 9007199254740993)" }
      cut: { type: int, derive: int(x * 1e17) + int(y / y) }
      stored: { type: int, derive: x * 3 }
      ratio: { type: Wide, derive: i / n }
      floats: { type: Wide, derive: "-x * y - -2.5 + x % y + abs(y) + min(x, y) * max(x, 1) - clamp(x, -1, 1)" }
      whole: { type: Wide, derive: floor(y) + ceil(y) * 10 + round(y) * 100 + sqrt(abs(x)) }
      waves: { type: Wide, derive: "round(1000 * (sin(y) + cos(y) + atan2(y, n) + 1.1 ** y))" }
      order: { type: bool, derive: "(i < j) == (x >= y) && !(n <= 0) || i > 9007199254740993 || x != y && on" }
      chosen: { type: bool, derive: "(on ? 1 : 2) == (n > 0 ? 3 : 1) || (n == 1 ? y : 0.5) == 0" }
  Vectors:
    extends: Base
    fields:
      p: Point
      flat: { type: vec2, bits: 32 }
      up: normal
      turn: quat
      look: rotator
      sum: { type: Point, derive: (p + up) * p - up / y + -p * 2 + 3 * up / p }
      across: { type: Point, derive: "normalize(cross(p, up))" }
      half: { type: vec2, derive: "normalize(flat / 2 - vec2(x, n))" }
      measure:
        {
          type: Wide,
          derive: "length(p) + dot(turn, quat(0, x, 0, 1)) + distance(p, up) + (p - up).z + turn.w + look.yaw",
        }
      level: { type: bool, derive: "p == vec3(0, 0, 0) || [p.x, p.y] != flat && on" }
  Texts:
    extends: Base
    fields:
      a: Word
      b: Word
      raw: { type: bytes, max: 3 }
      joined: { type: string, derive: 'on ? a + "é" + b : string(i)' }
      count: { type: int, derive: len(a) * 10 + len(raw) }
      before: { type: bool, derive: a < b || a == "語" }
      within: { type: bool, derive: a contains b }
      ends: { type: bool, derive: (a + b) startsWith "a" || b endsWith a }
  Containers:
    extends: Base
    fields:
      team: Team
      teams: { type: flags, of: Team }
      kind: class
      target: ref
      shots: { type: array, of: Shot, max: 3 }
      scores: { type: map, key: Team, of: { type: Small, default: 2 }, default: { green: 1, red: 3 } }
      act: { type: oneof, of: [Shot, Heal] }
      guarded: Guarded
      ranked: { type: bool, derive: "team > Team.red && team in teams || team in [red, green] && len(teams) == 1" }
      marks: { type: flags, of: Team, derive: "[team, Team.red]" }
      power: { type: int, derive: "shots[n].power + scores[team] * 10 + len(scores) * 100 + act.Shot.power * 1000" }
      scored: { type: bool, derive: "team in scores && Heal in act || scores == {}" }
      same: { type: bool, derive: "shots[0] == act.Shot || act == nil || kind == Texts" }
      made: { type: Shot, derive: "{hit: on, power: n}" }
      held: { type: oneof, of: [Shot, Heal], derive: "on ? {Heal: {amount: n}} : nil" }
      pair: { type: array, of: Wide, derive: "[x, y / y]" }
      aimed: { type: bool, derive: target != nil }
      copy: { type: ref, derive: target }
      drift: { type: Wide, simulate: "target == self ? 0 : drift + dt" }
      still: { type: bool, simulate: target == self }
