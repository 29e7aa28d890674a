# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "e6cd78a76840a3b1"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: array, of: {type: vec3, bits: 16, default: [0, 0, 0], code: 3}, max: 5, default: [], save: true}
      m1: {type: array, of: {type: int, range: [0, 1000], default: 77}, max: 2, default: [], save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: vec3, precision: 5, default: [0, 0, 0], predict: none, code: 0, if: "at > 1", save: true}
      early: {type: class, default: null, if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}
  S1:
    fields:
      m0: {type: quat, bits: 24, default: [0, 0, 0, 1], save: true}
      m1: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, save: true}
      m2: {type: vec2, bits: 32, default: [0, 0], save: true}
      m3: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, save: true}
      m4: {type: int, range: [0, 1000], default: 77, save: true}
      m5: {type: rotator, bits: 11, default: [0, 0, 0], save: true}
      m6: {type: quat, bits: 5, default: [0, 0, 0, 1], save: true}
      m7: {type: vec2, bits: 32, default: [0, 0], save: true}
      m8: {type: vec3, range: [12, 12.5], precision: 0.3, default: [12, 12, 12], save: true}
      m9: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.01, default: [0, 10, -10], save: true}
      m10: {type: int, default: 0, save: true}
      m11: {type: normal, bits: 5, default: [0, 0, 1], save: true}
      m12: {type: vec3, bits: 64, default: [0, 0, 0], save: true}
      m13: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.01, default: [0, 10, -10], save: true}
      m14: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 1, default: [0, 10, -10], save: true}
      m15: {type: normal, bits: 11, default: [0, 0, 1], save: true}
      m16: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 1, default: [0, 10, -10], save: true}
      m17: {type: vec2, precision: 0.3, default: [0, 0], save: true}
  S2:
    fields:
      m0: {type: bool, default: true, save: true}
      m1: {type: vec2, range: [-7, 3], precision: 0.000001, default: [0, 0], predict: linear, save: true}
      m2: {type: S0, save: true}
  S3:
    fields:
      m0: {type: oneof, of: [S0, S1, S2], default: null, save: true}
      m1: {type: array, of: {type: vec2, range: [-40, -30], precision: 1, default: [-30, -30], predict: none, code: 0}, max: 1, default: [], save: true}

classes:
  C0:
    role: autonomous
    baseline: sent
    priority: 1
    fields:
      f0: {type: S0, replicate: false, save: false}
      f1: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.01, default: [0, 10, -10], predict: none, code: 0, when: owner_only, save: false}
      f2: {type: map, key: {type: E2, default: v0}, of: {type: array, of: {type: normal, bits: 2, default: [0, 0, 1], predict: none}, max: 4, default: []}, max: 7, default: {}, when: initial_only, save: false}
      f3: {type: int, range: [42, 297], default: 42, predict: delta, code: auto, save: false}
    calls:
      K0:
        to: all
        reliable: false
      K1:
        to: all
        reliable: true
        args:
          m0: {type: vec2, bits: 64, default: [0, 0]}
          m1: {type: int, range: [0, 1000], default: 77, code: 0}
      K2:
        to: client
        reliable: false
        args:
          m0: {type: array, of: {type: float, precision: 0.01, default: 0, predict: linear}, max: 5, default: []}
  C1:
    role: simulated
    baseline: sent
    priority: 1
    fields:
      f4: {type: array, of: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.01, default: [0, 10, -10], code: 3}, length: 2, save: false}
