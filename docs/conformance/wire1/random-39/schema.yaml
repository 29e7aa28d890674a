# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "629090e2456925ca"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: map, key: {type: bool, default: false}, of: {type: class, default: null}, max: 3, default: {}, save: true}
      m1: {type: normal, bits: 2, default: [0, 0, 1], predict: linear, save: true}
  S1:
    fields:
      m0: {type: oneof, of: [S0], default: null, save: true}
      m1: {type: float, precision: 0.01, default: 0, predict: none, save: true}
      m2: {type: int, range: [0, 1000], default: 77, predict: linear, code: 0, save: true}
  S2:
    fields:
      m0: {type: bool, default: true, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: vec3, precision: 0.01, default: [0, 0, 0], if: "count % 2 == 0", save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: bool, default: false, if: "twice > 2", save: true}
      early: {type: class, default: null, if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}
  S3:
    fields:
      m0: {type: vec2, precision: 1, default: [0, 0], save: true}
      m1: {type: bytes, max: 8, default: "", save: true}
      m2: {type: array, of: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 1, default: [0, 10, -10], predict: none, code: 3}, length: 5, save: true}

classes:
  C0:
    role: simulated
    baseline: sent
    priority: 1
    fields:
      f0: {type: int, default: 0, predict: delta, code: auto, save: false}
      f1: {type: normal, bits: 2, default: [0, 0, 1], predict: linear, code: 3, when: skip_owner, notify: true, save: false}
    calls:
      K0:
        to: client
        reliable: true
        args:
          m0: {type: flags, of: E0, default: []}
          m1: {type: oneof, of: [S0], default: null}
      K1:
        to: all
        reliable: true
        args:
          m0: {type: S1, predict: linear}
          m1: {type: bytes, max: 17, default: ""}
  C1:
    role: autonomous
    baseline: acked
    priority: 1
    fields:
      f2: {type: oneof, of: [S0], default: null, save: false}
  C2:
    role: autonomous
    baseline: acked
    priority: 1
    fields:
      f3: {type: S1, save: false}
      f4: {type: oneof, of: [S0], default: null, replicate: false, save: false}
      f5: {type: float, range: [-78, -68], precision: 0.3, default: -68, predict: delta, code: 0, save: false}
      f6: {type: map, key: {type: E2, default: v0}, of: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: linear, code: 0}, max: 8, default: {}, when: initial_only, save: false}
    calls:
      K2:
        to: server
        reliable: true
