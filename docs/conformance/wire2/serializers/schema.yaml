# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "53e44c9de1d46f31"
tick_rate: 30
version: 1
oldest_version: 1

types:
  Stepped: {type: custom, serializer: stepped, version: 1, config: {step: 0.125}, like: {type: float, bits: 64, default: 0}}
  Label: {type: custom, serializer: label, version: 1, like: {type: string, max: 12, default: ""}, default: none}

structs:
  Tag:
    fields:
      shown: {type: bool, default: false, save: true}
      label: {type: custom, serializer: label, version: 1, like: {type: string, max: 12, default: ""}, default: none, if: shown, save: true}
      size: {type: custom, serializer: stepped, version: 1, config: {step: 0.125}, like: {type: float, bits: 64, default: 0}, default: 2, save: true}

classes:
  Sign:
    role: simulated
    baseline: acked
    priority: 1
    fields:
      height: {type: custom, serializer: stepped, version: 1, config: {step: 0.125}, like: {type: float, bits: 64, default: 0}, notify: true, save: false}
      twice: {type: float, bits: 32, default: 0, predict: delta, code: auto, derive: "height * 2", save: false}
      label: {type: custom, serializer: label, version: 1, like: {type: string, max: 12, default: ""}, default: none, save: false}
      count: {type: int, default: 0, predict: delta, code: auto, save: false}
      tags: {type: array, of: {type: Tag}, max: 3, default: [], save: false}
      turn: {type: angle, bits: 16, default: 0, predict: delta, code: auto, save: false}
      width: {type: custom, serializer: stepped, version: 1, config: {step: 0.125}, like: {type: float, bits: 64, default: 0}, save: false}
    calls:
      Read:
        to: all
        reliable: true
        args:
          tag: {type: Tag}
      Write:
        to: server
        reliable: true
        args:
          tag: {type: Tag}
          height: {type: custom, serializer: stepped, version: 1, config: {step: 0.125}, like: {type: float, bits: 64, default: 0}}
