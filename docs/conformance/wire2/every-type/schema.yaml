# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "865d8259f841bd31"
name: every type
tick_rate: 30

enums:
  Team: [red, blue, green]

structs:
  Shot:
    fields:
      hit: {type: bool, default: false, save: true}
      power: {type: int, range: [0, 9], default: 0, if: hit, else: 1, save: true}
  Heal:
    fields:
      amount: {type: int, range: [0, 100], default: 0, save: true}

classes:
  Thing:
    role: autonomous
    baseline: acked
    priority: 1
    fields:
      flag: {type: bool, default: false, save: true}
      count: {type: int, range: [-5, 1000], default: 0, predict: delta, code: auto, notify: true, save: true}
      total: {type: int, default: 0, predict: delta, code: auto, save: true}
      speed: {type: float, range: [-40, 40], precision: 0.01, default: 0, predict: delta, code: auto, smooth: true, save: true}
      half: {type: float, bits: 16, default: 0, predict: delta, code: auto, save: true}
      single: {type: float, bits: 32, default: 0, predict: delta, code: auto, save: true}
      double: {type: float, bits: 64, default: 0, predict: delta, code: auto, save: true}
      spot: {type: vec2, precision: 0.5, default: [0, 0], predict: delta, code: auto, save: true}
      place: {type: vec3, range: [-512, 512], precision: 0.01, default: [0, 0, 0], predict: linear, code: auto, save: true}
      heading: {type: angle, bits: 10, default: 0, predict: delta, code: auto, save: true}
      look: {type: rotator, bits: 8, default: [0, 0, 0], predict: delta, code: auto, save: true}
      up: {type: normal, bits: 11, default: [0, 0, 1], predict: delta, code: auto, save: true}
      turn: {type: quat, bits: 10, default: [0, 0, 0, 1], predict: delta, code: auto, save: true}
      team: {type: Team, default: red, save: true}
      allies: {type: flags, of: Team, default: [], save: true}
      title: {type: string, max: 16, default: "", save: true}
      avatar: {type: bytes, max: 8, default: "", save: true}
      trail: {type: array, of: {type: int, range: [0, 999], default: 0}, max: 4, default: [], save: true}
      slots: {type: array, of: {type: Team, default: red}, length: 2, save: true}
      scores: {type: map, key: {type: string, max: 4, default: ""}, of: {type: int, range: [0, 999], default: 0}, max: 3, default: {}, save: true}
      shot: {type: Shot, save: true}
      act: {type: oneof, of: [Shot, Heal], default: null, save: true}
      target: {type: ref, default: null, save: true}
      sort: {type: class, default: null, save: true}
      curve: {type: custom, serializer: curve, version: 1, like: {type: vec2, bits: 16, default: [0, 0]}, save: true}
    calls:
      Echo:
        to: server
        reliable: true
        args:
          flag: {type: bool, default: false}
          count: {type: int, range: [-5, 1000], default: 0}
          total: {type: int, default: 0}
          speed: {type: float, range: [-40, 40], precision: 0.01, default: 0}
          half: {type: float, bits: 16, default: 0}
          single: {type: float, bits: 32, default: 0}
          double: {type: float, bits: 64, default: 0}
          spot: {type: vec2, precision: 0.5, default: [0, 0]}
          place: {type: vec3, range: [-512, 512], precision: 0.01, default: [0, 0, 0]}
          heading: {type: angle, bits: 10, default: 0}
          look: {type: rotator, bits: 8, default: [0, 0, 0]}
          up: {type: normal, bits: 11, default: [0, 0, 1]}
          turn: {type: quat, bits: 10, default: [0, 0, 0, 1]}
          team: {type: Team, default: red}
          allies: {type: flags, of: Team, default: []}
          title: {type: string, max: 16, default: ""}
          avatar: {type: bytes, max: 8, default: ""}
          trail: {type: array, of: {type: int, range: [0, 999], default: 0}, max: 4, default: []}
          slots: {type: array, of: {type: Team, default: red}, length: 2}
          scores: {type: map, key: {type: string, max: 4, default: ""}, of: {type: int, range: [0, 999], default: 0}, max: 3, default: {}}
          shot: {type: Shot}
          act: {type: oneof, of: [Shot, Heal], default: null}
          target: {type: ref, default: null}
          sort: {type: class, default: null}
          curve: {type: custom, serializer: curve, version: 1, like: {type: vec2, bits: 16, default: [0, 0]}}
      Whisper:
        to: server
        reliable: false
        args:
          flag: {type: bool, default: false}
          count: {type: int, range: [-5, 1000], default: 0}
          total: {type: int, default: 0}
          speed: {type: float, range: [-40, 40], precision: 0.01, default: 0}
          half: {type: float, bits: 16, default: 0}
          single: {type: float, bits: 32, default: 0}
          double: {type: float, bits: 64, default: 0}
          spot: {type: vec2, precision: 0.5, default: [0, 0]}
          place: {type: vec3, range: [-512, 512], precision: 0.01, default: [0, 0, 0]}
          heading: {type: angle, bits: 10, default: 0}
          look: {type: rotator, bits: 8, default: [0, 0, 0]}
          up: {type: normal, bits: 11, default: [0, 0, 1]}
          turn: {type: quat, bits: 10, default: [0, 0, 0, 1]}
          team: {type: Team, default: red}
          allies: {type: flags, of: Team, default: []}
          title: {type: string, max: 16, default: ""}
          avatar: {type: bytes, max: 8, default: ""}
          trail: {type: array, of: {type: int, range: [0, 999], default: 0}, max: 4, default: []}
          slots: {type: array, of: {type: Team, default: red}, length: 2}
          scores: {type: map, key: {type: string, max: 4, default: ""}, of: {type: int, range: [0, 999], default: 0}, max: 3, default: {}}
          shot: {type: Shot}
          act: {type: oneof, of: [Shot, Heal], default: null}
          target: {type: ref, default: null}
          sort: {type: class, default: null}
          curve: {type: custom, serializer: curve, version: 1, like: {type: vec2, bits: 16, default: [0, 0]}}
      Shout:
        to: all
        reliable: true
        args:
          flag: {type: bool, default: false}
          count: {type: int, range: [-5, 1000], default: 0}
          total: {type: int, default: 0}
          speed: {type: float, range: [-40, 40], precision: 0.01, default: 0}
          half: {type: float, bits: 16, default: 0}
          single: {type: float, bits: 32, default: 0}
          double: {type: float, bits: 64, default: 0}
          spot: {type: vec2, precision: 0.5, default: [0, 0]}
          place: {type: vec3, range: [-512, 512], precision: 0.01, default: [0, 0, 0]}
          heading: {type: angle, bits: 10, default: 0}
          look: {type: rotator, bits: 8, default: [0, 0, 0]}
          up: {type: normal, bits: 11, default: [0, 0, 1]}
          turn: {type: quat, bits: 10, default: [0, 0, 0, 1]}
          team: {type: Team, default: red}
          allies: {type: flags, of: Team, default: []}
          title: {type: string, max: 16, default: ""}
          avatar: {type: bytes, max: 8, default: ""}
          trail: {type: array, of: {type: int, range: [0, 999], default: 0}, max: 4, default: []}
          slots: {type: array, of: {type: Team, default: red}, length: 2}
          scores: {type: map, key: {type: string, max: 4, default: ""}, of: {type: int, range: [0, 999], default: 0}, max: 3, default: {}}
          shot: {type: Shot}
          act: {type: oneof, of: [Shot, Heal], default: null}
          target: {type: ref, default: null}
          sort: {type: class, default: null}
          curve: {type: custom, serializer: curve, version: 1, like: {type: vec2, bits: 16, default: [0, 0]}}
