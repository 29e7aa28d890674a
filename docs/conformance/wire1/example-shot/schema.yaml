# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "45efd44c57e555b5"
name: shot
tick_rate: 30

types:
  Position: {type: vec3, range: [-1024, 1023], precision: 1, default: [0, 0, 0]}
  HandShot: {type: custom, serializer: shot, version: 1, like: {type: Shot}}

structs:
  Shot:
    fields:
      start: {type: vec3, range: [-1024, 1023], precision: 1, default: [0, 0, 0], save: true}
      hit: {type: bool, default: false, save: true}
      impact: {type: vec3, range: [-1024, 1023], precision: 1, default: [0, 0, 0], if: "hit && impact != start", else: "hit ? start : vec3(0, 0, 0)", save: true}
      distance: {type: float, bits: 32, default: 0, derive: "length(impact - start)", save: true}

classes:
  Turret:
    role: simulated
    baseline: acked
    position: position
    priority: 1
    fields:
      position: {type: vec3, range: [-1024, 1023], precision: 1, default: [0, 0, 0], predict: delta, code: auto, save: false}
      last_shot: {type: custom, serializer: shot, version: 1, like: {type: Shot}, save: false}
    calls:
      Declared:
        to: all
        reliable: false
        args:
          shot: {type: Shot}
      ByHand:
        to: all
        reliable: false
        args:
          shot: {type: custom, serializer: shot, version: 1, like: {type: Shot}}
