# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "7e36616cea3bdfb5"
tick_rate: 30

classes:
  Drone:
    role: simulated
    baseline: acked
    priority: 1
    fields:
      place: {type: vec3, range: [-40, 40], precision: 0.001, default: [0, 0, 0], predict: delta, code: auto, notify: true, smooth: true, accuracy: {within: 0.05, per_distance: 0}, save: false}
      far: {type: vec2, precision: 0.01, default: [0, 0], predict: delta, code: auto, when: skip_owner, accuracy: {within: 0.5, per_distance: 0}, save: false}
      single: {type: float, bits: 32, default: 0, predict: delta, code: auto, accuracy: {within: 0.25, per_distance: 0}, save: false}
      half: {type: vec2, bits: 16, default: [0, 0], predict: delta, code: auto, accuracy: {within: 2, per_distance: 0}, save: false}
      yaw: {type: angle, bits: 16, default: 0, predict: delta, code: auto, accuracy: {within: 1, per_distance: 0}, save: false}
      tilt: {type: rotator, bits: 12, default: [0, 0, 0], predict: delta, code: auto, accuracy: {within: 2, per_distance: 0}, save: false}
      up: {type: normal, bits: 14, default: [0, 0, 1], predict: delta, code: auto, accuracy: {within: 2, per_distance: 0}, save: false}
      turn: {type: quat, bits: 14, default: [0, 0, 0, 1], predict: delta, code: auto, accuracy: {within: 3, per_distance: 0}, save: false}
      high: {type: bool, default: false, derive: "place.z > 0", save: false}
      friend: {type: ref, default: null, notify: true, save: false}
