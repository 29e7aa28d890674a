# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "84772a18f32be3ba"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: normal, bits: 11, default: [0, 0, 1], predict: none, code: 3, save: true}
      m1: {type: class, default: null, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: bool, default: false, if: "n > 3 && !on", save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: quat, bits: 10, default: [0, 0, 0, 1], predict: linear, code: 3, if: "count % 2 == 0", save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: none, if: "at > 1", save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: bool, default: true, if: "twice > 2", save: true}
  S1:
    fields:
      m0: {type: int, range: [0, 1000], default: 77, predict: linear, code: 32, save: true}
  S2:
    fields:
      m0: {type: int, default: 0, predict: none, code: 0, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: vec2, precision: 5, default: [0, 0], if: "n > 3 && !on", save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: vec2, precision: 0.01, default: [0, 0], predict: none, if: "count % 2 == 0", save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: vec3, range: [-96, -86], precision: 0.25, default: [-86, -86, -86], predict: linear, if: "at > 1", save: true}
  S3:
    fields:
      m0: {type: vec3, bits: 16, default: [0, 0, 0], save: true}
      m1: {type: vec3, precision: 0.3, default: [0, 0, 0], save: true}
      m2: {type: int, range: [0, 1000], default: 77, save: true}
      m3: {type: float, bits: 16, default: 0, save: true}
      m4: {type: normal, bits: 11, default: [0, 0, 1], save: true}
      m5: {type: int, default: 0, save: true}
      m6: {type: rotator, bits: 11, default: [0, 0, 0], save: true}
      m7: {type: float, bits: 64, default: 0, save: true}
      m8: {type: int, range: [0, 1000], default: 77, save: true}
      m9: {type: int, range: [0, 1000], default: 77, save: true}
      m10: {type: float, precision: 0.000001, default: 0, save: true}
      m11: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.01, default: [0, 10, -10], save: true}
      m12: {type: normal, bits: 11, default: [0, 0, 1], save: true}
      m13: {type: int, range: [25, 26], default: 25, save: true}
      m14: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.3, default: [0, 10, -10], save: true}
      m15: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, save: true}
      m16: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, save: true}
      m17: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.3, default: [0, 10, -10], save: true}

classes:
  C0:
    role: simulated
    baseline: sent
    priority: 1
    fields:
      f0: {type: map, key: {type: int, default: 0}, of: {type: normal, bits: 2, default: [0, 0, 1]}, max: 2, default: {}, replicate: false, save: false}
      f1: {type: quat, bits: 5, default: [0, 0, 0, 1], predict: none, code: 0, when: owner_only, save: false}
    calls:
      K0:
        to: client
        reliable: false
        args:
          m0: {type: int, range: [0, 1000], default: 77, predict: linear}
      K1:
        to: all
        reliable: true
        args:
          m0: {type: S0, predict: none, code: 32}
          m1: {type: array, of: {type: class, default: null}, max: 9, default: []}
      K2:
        to: all
        reliable: true
  C1:
    extends: C0
    role: simulated
    baseline: sent
    rate: 10
    priority: 1
    fields:
      f2: {type: normal, bits: 2, default: [0, 0, 1], predict: linear, code: 0, save: false}
  C2:
    extends: C1
    role: simulated
    baseline: sent
    priority: 1
    fields:
      f3: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: none, code: auto, when: initial_only, save: false}
      f4: {type: vec2, bits: 16, default: [0, 0], predict: linear, code: auto, save: false}
      f5: {type: ref, default: null, notify: true, save: false}
      f6: {type: vec3, bits: 16, default: [0, 0, 0], predict: linear, code: 32, notify: true, save: false}
      f7: {type: ref, default: null, when: owner_only, save: false}
    calls:
      K3:
        to: all
        reliable: false
        args:
          m0: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: linear, code: 0}
      K4:
        to: all
        reliable: true
        args:
          m0: {type: S2}
