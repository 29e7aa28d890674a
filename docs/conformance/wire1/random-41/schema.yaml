# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "f2ffc52300abb5e3"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: ref, default: null, save: true}
      m1: {type: array, of: {type: int, range: [0, 1000], default: 77, predict: linear}, max: 2, default: [], save: true}
  S1:
    fields:
      m0: {type: oneof, of: [S0], default: null, save: true}
  S2:
    fields:
      m0: {type: float, range: [-52, 1948], precision: 0.3, default: 0, code: 3, save: true}
      m1: {type: quat, bits: 2, default: [0, 0, 0, 1], save: true}
  S3:
    fields:
      m0: {type: S0, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: int, range: [0, 1000], default: 77, predict: linear, if: "at > 1", save: true}
      early: {type: ref, default: null, if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}

classes:
  C0:
    role: simulated
    baseline: sent
    rate: 10
    priority: 1
    fields:
      f0: {type: normal, bits: 11, default: [0, 0, 1], predict: delta, code: 3, save: false}
      f1: {type: array, of: {type: oneof, of: [S0, S1, S2, S3], default: null}, length: 2, when: initial_only, save: false}
    calls:
      K0:
        to: client
        reliable: true
        args:
          m0: {type: array, of: {type: string, max: 255, default: hello}, length: 5}
          m1: {type: array, of: {type: float, range: [-115, 1885], precision: 1, default: 0, predict: linear, code: 0}, length: 5}
      K1:
        to: client
        reliable: false
        args:
          m0: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: linear}
          m1: {type: oneof, of: [S0, S1], default: null}
      K2:
        to: client
        reliable: false
        args:
          m0: {type: array, of: {type: class, default: null}, max: 7, default: []}
  C1:
    extends: C0
    role: autonomous
    baseline: acked
    priority: 1
    fields:
      f2: {type: ref, default: null, save: false}
  C2:
    extends: C1
    role: autonomous
    baseline: acked
    priority: 1
    fields:
      f3: {type: map, key: {type: string, max: 4, default: ""}, of: {type: array, of: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.25, default: [0, 10, -10], predict: linear, code: 3}, max: 6, default: []}, max: 2, default: {}, notify: true, save: false}
      f4: {type: int, range: [-70, -70], default: -70, predict: linear, code: auto, save: false}
      f5: {type: string, max: 255, default: hello, save: false}
      f6: {type: S1, when: initial_only, save: false}
      f7: {type: map, key: {type: string, max: 4, default: ""}, of: {type: vec2, precision: 0.000001, default: [0, 0], predict: none, code: 32}, max: 8, default: {}, when: owner_only, save: false}
    calls:
      K3:
        to: all
        reliable: false
