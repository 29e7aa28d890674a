# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "c18a7920f232963b"
tick_rate: 30
version: 1
oldest_version: 1

enums:
  Weapon: [rifle, grenade, knife]

structs:
  Stats:
    fields:
      health: {type: int, default: 0, save: true}
      armor: {type: int, default: 5, save: true}
      alive: {type: bool, default: false, derive: "health > 0", save: true}
  Boom:
    fields:
      size: {type: int, default: 0, save: true}

classes:
  Pawn:
    role: autonomous
    baseline: acked
    position: position
    priority: 1
    fields:
      position: {type: vec2, range: [-10, 10], precision: 0.1, default: [0, 0], predict: delta, code: auto, notify: true, save: false}
      weapon: {type: Weapon, default: knife, notify: true, save: false}
      carried: {type: flags, of: Weapon, default: [], save: false}
      ammo: {type: map, key: {type: Weapon, default: rifle}, of: {type: int, default: 0}, max: 3, default: {}, save: false}
      stats: {type: Stats, save: false}
      last: {type: oneof, of: [Boom], default: null, save: false}
      kind: {type: class, default: null, save: false}
      target: {type: ref, default: null, notify: true, save: false}
      gold: {type: int, default: 7, predict: delta, code: auto, when: owner_only, save: false}
      dropped: {type: int, default: 3, predict: delta, code: auto, save: false}
      far: {type: bool, default: false, derive: "position.x > dropped", save: false}
      title: {type: custom, serializer: label, version: 1, like: {type: string, max: 64, default: ""}, save: false}
      height: {type: custom, serializer: stepped, version: 1, config: {step: 0.5}, like: {type: float, range: [-99, 99], precision: 0.5, default: 0}, save: false}
    calls:
      Say:
        to: server
        reliable: true
        args:
          text: {type: string, max: 20, default: ""}
          with: {type: Weapon, default: rifle}
      Sign:
        to: server
        reliable: true
        args:
          name: {type: custom, serializer: label, version: 1, like: {type: string, max: 64, default: ""}}
      Wave:
        to: server
        reliable: true
      Hurt:
        to: all
        reliable: true
        args:
          by: {type: ref, default: null}
          with: {type: Weapon, default: rifle}
