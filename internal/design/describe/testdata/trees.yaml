# Every operation that `if`, `else` and `derive` can hold, and every way to mention a member that is not replicated.
format: 1
version: 2
enums:
  Team: [red, {name: blue, was: navy}]
structs:
  Secret:
    fields:
      unread: {type: int, replicate: false}
      level: {type: int, replicate: false, default: 3}
      shown: {type: int, if: level > 2, else: -1}
  Spelled:
    was: Written
    fields:
      kept: {type: class, replicate: false, default: Medic}
      n: {type: int, range: [1, 9]}
  Wrapper: {fields: {inner: Spelled, k: bool}}
  Shot:
    fields:
      hit: bool
      secret: Secret
      point: {type: vec3, precision: 0.1, if: hit, else: [0, 0, 1]}
      deep: {type: bool, if: secret.level == 3}
classes:
  Medic:
    extends: Pawn
    fields:
      heals: {type: bool, derive: "kind == Medic || n in [1, 2]"}
  Pawn:
    was: Hero
    baseline: sent
    fields:
      gold: {type: int, replicate: false}
      n: {type: int, range: [-5, 100], default: 7}
      x: {type: float, range: [0, 9], precision: 0.5}
      v: {type: vec3, range: [[0, 1], [0, 2], [0, 3]], precision: 0.25, code: [1, auto, 3]}
      look: normal
      turn: rotator
      team: Team
      teams: {type: flags, of: Team, default: [blue]}
      title: {type: string, default: sir}
      kind: {type: class, of: Pawn}
      friend: ref
      list: {type: array, of: {type: int, default: 4}, length: 3, default: [1]}
      scores: {type: map, key: Team, of: {type: string, default: none}, default: {red: a}}
      shot: {type: Shot, predict: linear}
      effect: {type: oneof, of: [Shot, Spelled], default: {Spelled: {n: 2}}}
      curve: {type: custom, serializer: curve, config: {a: 1}, like: vec2}
      logic: {type: bool, derive: "!(n < 1) && n <= 2 || x > 1 && x >= 2 && friend != nil && team in teams && team in scores"}
      words: {type: bool, derive: "title contains 'i' && title startsWith 's' || title endsWith 'r' || title in ['a', 'b']"}
      whole: {type: int, derive: "-n + n * 2 - n % 3 + abs(n) + min(n, 1) + max(n, 2) + clamp(n, 0, 5) + int(x) + len(teams) + list[n]"}
      real: {type: float, derive: "x / 2 + x ** 2 + sqrt(x) + sin(x) + cos(x) + atan2(x, n) + floor(x) + ceil(x) + round(x) + min(x, 1 / 0)"}
      measure: {type: float, derive: "length(v) + dot(v, look) + turn.yaw + curve.x + effect.Shot.point.z"}
      vector: {type: vec3, derive: "cross(v, look) + normalize(v) * 2 - vec3(x, 0, 1) / x"}
      text: {type: string, derive: "Shot in effect ? scores[team] + string(n) : title"}
      set: {type: flags, of: Team, derive: "[team, red]"}
      made: {type: Wrapper, derive: "{k: n > 0}"}
      wrapped: {type: oneof, of: [Spelled], derive: "{Spelled: {n: n}}"}
    calls:
      Fire: {to: server, reliable: true, was: Shoot, args: {a: bool, b: {type: int, if: a}}}
fitted:
  Pawn.v: BND/L8hdDJWB
  Pawn: zUTqJtjcPknQeMncj0w8mfuRCRY=
