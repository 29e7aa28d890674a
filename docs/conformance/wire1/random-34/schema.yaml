# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "fc3dde3b61f63742"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: rotator, bits: 16, default: [0, 0, 0], save: true}
      m1: {type: int, range: [0, 1000], default: 77, save: true}
      m2: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 5, default: [0, 10, -10], save: true}
      m3: {type: float, range: [33, 2033], precision: 5, default: 33, save: true}
      m4: {type: vec3, range: [18, 28], precision: 5, default: [18, 18, 18], save: true}
      m5: {type: vec3, bits: 16, default: [0, 0, 0], save: true}
      m6: {type: int, range: [-150, 105], default: 0, save: true}
      m7: {type: rotator, bits: 32, default: [0, 0, 0], save: true}
      m8: {type: int, range: [0, 1000], default: 77, save: true}
      m9: {type: int, range: [0, 1000], default: 77, save: true}
      m10: {type: vec3, precision: 1, default: [0, 0, 0], save: true}
      m11: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 1, default: [0, 10, -10], save: true}
      m12: {type: rotator, bits: 2, default: [0, 0, 0], save: true}
      m13: {type: vec2, bits: 64, default: [0, 0], save: true}
      m14: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.000001, default: [0, 10, -10], save: true}
      m15: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.000001, default: [0, 10, -10], save: true}
      m16: {type: quat, bits: 10, default: [0, 0, 0, 1], save: true}
      m17: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, save: true}
  S1:
    fields:
      m0: {type: array, of: {type: E2, default: v0}, length: 4, save: true}
      m1: {type: array, of: {type: int, default: 0, code: 3}, length: 5, save: true}
      m2: {type: array, of: {type: normal, bits: 24, default: [0, 0, 1], predict: linear}, max: 1, default: [], save: true}
  S2:
    fields:
      m0: {type: class, of: C0, default: null, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, code: 32, if: "twice > 2", save: true}
  S3:
    fields:
      m0: {type: map, key: {type: int, default: 0}, of: {type: flags, of: E3, default: []}, max: 3, default: {}, save: true}

classes:
  C0:
    role: simulated
    baseline: sent
    priority: 1
    fields:
      f0: {type: array, of: {type: int, range: [0, 1000], default: 77, predict: none, code: 32}, length: 1, when: initial_only, save: false}
      f1: {type: quat, bits: 24, default: [0, 0, 0, 1], predict: linear, code: auto, save: false}
      f2: {type: ref, default: null, notify: true, save: false}
      f3: {type: map, key: {type: int, range: [-3, 9], default: 0}, of: {type: oneof, of: [S0, S1], default: null}, max: 1, default: {}, save: false}
      f4: {type: flags, of: E0, default: [], when: skip_owner, notify: true, save: false}
      f5: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.01, default: [0, 10, -10], predict: delta, code: 3, save: false}
    calls:
      K0:
        to: all
        reliable: true
      K1:
        to: all
        reliable: true
        args:
          m0: {type: map, key: {type: E2, default: v0}, of: {type: class, of: C0, default: null}, max: 3, default: {}}
          m1: {type: S2, code: 0}
  C1:
    role: autonomous
    baseline: acked
    priority: 1
    fields:
      f6: {type: vec3, precision: 1, default: [0, 0, 0], predict: linear, code: auto, when: skip_owner, notify: true, save: false}
    calls:
      K2:
        to: server
        reliable: false
      K3:
        to: all
        reliable: true
      K4:
        to: all
        reliable: false
        args:
          m0: {type: int, default: 0}
          m1: {type: oneof, of: [S0], default: null}
