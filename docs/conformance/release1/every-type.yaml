# One field of every type. The other every-type files were made from this design.
format: 1
name: every type
enums:
  Team: [red, blue, green]
structs:
  Shot:
    fields:
      hit: bool
      power: {type: int, range: [0, 9], if: hit, else: "1"}
  Heal:
    fields:
      amount: {type: int, range: [0, 100]}
classes:
  Thing:
    role: autonomous
    fields:
      flag: {type: bool, save: true}
      count: {type: int, range: [-5, 1000], save: true, notify: true}
      total: {type: int, save: true}
      speed: {type: float, range: [-40, 40], precision: 0.01, save: true, smooth: true}
      half: {type: float, bits: 16, save: true}
      single: {type: float, bits: 32, save: true}
      double: {type: float, bits: 64, save: true}
      spot: {type: vec2, precision: 0.5, save: true}
      place: {type: vec3, range: [-512, 512], precision: 0.01, predict: linear, save: true}
      heading: {type: angle, bits: 10, save: true}
      look: {type: rotator, bits: 8, save: true}
      up: {type: normal, save: true}
      turn: {type: quat, save: true}
      team: {type: Team, save: true}
      allies: {type: flags, of: Team, save: true}
      title: {type: string, max: 16, save: true}
      avatar: {type: bytes, max: 8, save: true}
      trail: {type: array, max: 4, of: {type: int, range: [0, 999]}, save: true}
      slots: {type: array, length: 2, of: Team, save: true}
      scores: {type: map, max: 3, key: {type: string, max: 4}, of: {type: int, range: [0, 999]}, save: true}
      shot: {type: Shot, save: true}
      act: {type: oneof, of: [Shot, Heal], save: true}
      target: {type: ref, save: true}
      sort: {type: class, save: true}
      curve: {type: custom, serializer: curve, like: {type: vec2, bits: 16}, save: true}
    calls:
      Echo:
        to: server
        reliable: true
        args: &every
          flag: bool
          count: {type: int, range: [-5, 1000]}
          total: int
          speed: {type: float, range: [-40, 40], precision: 0.01}
          half: {type: float, bits: 16}
          single: {type: float, bits: 32}
          double: {type: float, bits: 64}
          spot: {type: vec2, precision: 0.5}
          place: {type: vec3, range: [-512, 512], precision: 0.01}
          heading: {type: angle, bits: 10}
          look: {type: rotator, bits: 8}
          up: normal
          turn: quat
          team: Team
          allies: {type: flags, of: Team}
          title: {type: string, max: 16}
          avatar: {type: bytes, max: 8}
          trail: {type: array, max: 4, of: {type: int, range: [0, 999]}}
          slots: {type: array, length: 2, of: Team}
          scores: {type: map, max: 3, key: {type: string, max: 4}, of: {type: int, range: [0, 999]}}
          shot: Shot
          act: {type: oneof, of: [Shot, Heal]}
          target: ref
          sort: class
          curve: {type: custom, serializer: curve, like: {type: vec2, bits: 16}}
      Whisper: {to: server, args: *every}
      Shout: {to: all, reliable: true, args: *every}
