# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "88c2c63e5d03ff49"
tick_rate: 20
version: 2
oldest_version: 1

enums:
  Weapon: [mine, {name: frag, was: [grenade]}, rifle]

structs:
  Stats:
    fields:
      extra: {type: int, default: 0, save: true}
      hp: {type: int, default: 0, save: true, was: [health]}
  Blast:
    was: [Boom]
    fields:
      size: {type: float, bits: 32, default: 0, save: true}
  Fresh: {}

classes:
  Weather:
    role: simulated
    baseline: acked
    priority: 1
    fields:
      wind: {type: float, bits: 32, default: 0, predict: delta, code: auto, save: false}
    calls:
      Thunder:
        to: all
        reliable: true
  Medic:
    extends: Hero
    role: autonomous
    baseline: acked
    priority: 1
    fields:
      kits: {type: int, default: 0, predict: delta, code: auto, save: false}
  Hero:
    was: [Pawn]
    role: autonomous
    baseline: acked
    priority: 1
    fields:
      stats: {type: Stats, save: false}
      at: {type: vec3, range: [-20, 20], precision: 0.01, default: [0, 0, 0], predict: delta, code: auto, notify: true, save: false, was: [position]}
      weapon: {type: Weapon, default: mine, notify: true, save: false}
      carried: {type: flags, of: Weapon, default: [], save: false}
      ammo: {type: map, key: {type: Weapon, default: mine}, of: {type: float, bits: 32, default: 0}, max: 3, default: {}, save: false}
      last: {type: oneof, of: [Fresh, Blast], default: null, save: false}
      kind: {type: class, default: null, save: false}
      target: {type: ref, default: null, save: false}
      gold: {type: int, default: 9, predict: delta, code: auto, when: owner_only, save: false}
      title: {type: custom, serializer: label, version: 1, like: {type: string, max: 64, default: ""}, save: false}
      height: {type: custom, serializer: stepped, version: 1, config: {step: 0.25}, like: {type: float, range: [-99, 99], precision: 0.25, default: 0}, save: false}
    calls:
      Ouch:
        was: [Hurt]
        to: all
        reliable: false
        args:
          with: {type: Weapon, default: mine}
          by: {type: ref, default: null}
          amount: {type: int, default: 0}
      Chat:
        was: [Say]
        to: server
        reliable: true
        args:
          text: {type: string, max: 5, default: ""}
          with: {type: Weapon, default: mine}
          loud: {type: bool, default: false}
      Sign:
        to: server
        reliable: true
        args:
          name: {type: custom, serializer: label, version: 1, like: {type: string, max: 64, default: ""}}
          size: {type: custom, serializer: stepped, version: 1, config: {step: 0.25}, like: {type: float, range: [-99, 99], precision: 0.25, default: 0}}
