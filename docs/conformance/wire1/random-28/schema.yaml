# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "b1aefb730e0ea4c3"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: flags, of: E2, default: [], save: true}
      m1: {type: map, key: {type: bool, default: false}, of: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: none}, max: 1, default: {}, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: E3, default: v0, if: "count % 2 == 0", save: true}
  S1:
    fields:
      m0: {type: array, of: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, code: 32}, max: 9, default: [], save: true}
      m1: {type: class, default: null, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: normal, bits: 24, default: [0, 0, 1], predict: linear, code: 0, if: "count % 2 == 0", save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: E0, default: v0, if: "at > 1", save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: vec2, bits: 16, default: [0, 0], predict: linear, if: "twice > 2", save: true}
  S2:
    fields:
      m0: {type: float, bits: 32, default: 0, predict: none, code: 32, save: true}
  S3:
    fields:
      m0: {type: ref, default: null, save: true}

classes:
  C0:
    role: simulated
    baseline: sent
    priority: 1
    fields:
      f0: {type: quat, bits: 5, default: [0, 0, 0, 1], predict: none, code: auto, save: false}
      f1: {type: class, default: null, save: false}
      f2: {type: S0, save: false}
      f3: {type: quat, bits: 2, default: [0, 0, 0, 1], predict: delta, code: auto, when: skip_owner, notify: true, save: false}
      f4: {type: array, of: {type: vec2, bits: 64, default: [0, 0], predict: linear}, max: 2, default: [], save: false}
      f5: {type: oneof, of: [S0, S1, S2, S3], default: null, save: false}
    calls:
      K0:
        to: server
        reliable: true
        args:
          m0: {type: angle, bits: 2, default: 0, code: 32}
          m1: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0}
      K1:
        to: server
        reliable: true
      K2:
        to: server
        reliable: false
        args:
          m0: {type: bool, default: true}
          m1: {type: array, of: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.25, default: [0, 10, -10], predict: none}, length: 5}
  C1:
    extends: C0
    role: autonomous
    baseline: sent
    priority: 1
    fields:
      f6: {type: int, default: 0, predict: delta, code: auto, replicate: false, save: false}
      f7: {type: array, of: {type: S0, predict: linear}, max: 4, default: [], save: false}
    calls:
      K3:
        to: client
        reliable: false
        args:
          m0: {type: S2, predict: linear, code: 32}
          m1: {type: array, of: {type: vec3, bits: 16, default: [0, 0, 0], predict: linear}, max: 1, default: []}
