# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "e233c5fe5c2edc82"
tick_rate: 30

classes:
  Map:
    role: simulated
    baseline: acked
    priority: 1
    fields:
      ground: {type: array, of: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0}, length: 160, predict: none, save: false}
      sky: {type: bytes, max: 20, default: "", when: owner_only, save: false}
      next: {type: ref, default: null, save: false}
      age: {type: int, default: 0, predict: delta, code: auto, save: false}
    calls:
      Paint:
        to: all
        reliable: true
        args:
          ground: {type: array, of: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0}, length: 150}
