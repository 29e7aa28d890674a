# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "674d77d76aadae99"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: array, of: {type: flags, of: E0, default: []}, max: 3, default: [], save: true}
      m1: {type: vec3, precision: 0.01, default: [0, 0, 0], code: 32, save: true}
  S1:
    fields:
      m0: {type: array, of: {type: int, range: [0, 1000], default: 77, predict: linear, code: 0}, length: 8, save: true}
      m1: {type: E1, default: v0, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: linear, if: "count % 2 == 0", save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: E0, default: v0, if: "at > 1", save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: float, range: [-137, 1863], precision: 1, default: 0, predict: linear, code: 0, if: "twice > 2", save: true}
  S2:
    fields:
      m0: {type: array, of: {type: E2, default: v0}, max: 4, default: [], save: true}
      m1: {type: map, key: {type: string, max: 4, default: ""}, of: {type: bool, default: true}, max: 3, default: {}, save: true}
  S3:
    fields:
      m0: {type: int, default: 0, predict: linear, save: true}
      m1: {type: E0, default: v0, save: true}
      m2: {type: S2, save: true}

classes:
  C0:
    role: autonomous
    baseline: acked
    priority: 1
    fields:
      f0: {type: oneof, of: [S0, S1, S2], default: null, when: skip_owner, notify: true, save: false}
      f1: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.25, default: [0, 10, -10], predict: delta, code: auto, when: owner_only, save: false}
      f2: {type: normal, bits: 24, default: [0, 0, 1], predict: linear, code: 32, replicate: false, save: false}
      f3: {type: map, key: {type: string, max: 4, default: ""}, of: {type: oneof, of: [S0], default: null}, max: 4, default: {}, save: false}
  C1:
    role: autonomous
    baseline: sent
    priority: 1
    fields:
      f4: {type: map, key: {type: int, default: 0}, of: {type: oneof, of: [S0, S1, S2], default: null}, max: 2, default: {}, save: false}
      f5: {type: normal, bits: 5, default: [0, 0, 1], predict: linear, code: 32, save: false}
    calls:
      K0:
        to: client
        reliable: true
      K1:
        to: client
        reliable: true
      K2:
        to: all
        reliable: false
        args:
          m0: {type: angle, bits: 32, default: 0, predict: linear}
          m1: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.01, default: [0, 10, -10], predict: linear}
