# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "91eced00be371091"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: array, of: {type: float, range: [-53, 1947], precision: 0.3, default: 0}, max: 2, default: [], save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: vec3, bits: 64, default: [0, 0, 0], predict: none, if: "n > 3 && !on", save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.25, default: [0, 10, -10], predict: linear, if: "count % 2 == 0", save: true}
  S1:
    fields:
      m0: {type: oneof, of: [S0], default: null, save: true}
      m1: {type: array, of: {type: vec2, range: [-28, -18], precision: 1, default: [-18, -18], predict: linear, code: 32}, max: 4, default: [], save: true}
      m2: {type: flags, of: E0, default: [], save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: class, default: null, if: "n > 3 && !on", save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: bool, default: true, if: "count % 2 == 0", save: true}
      early: {type: vec3, bits: 64, default: [0, 0, 0], predict: linear, if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}
  S2:
    fields:
      m0: {type: bytes, max: 9, default: "", save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: class, default: null, if: "n > 3 && !on", save: true}
  S3:
    fields:
      m0: {type: bool, default: false, save: true}
      m1: {type: array, of: {type: flags, of: E3, default: []}, max: 3, default: [], save: true}

classes:
  C0:
    role: autonomous
    baseline: acked
    priority: 1
    fields:
      f0: {type: map, key: {type: E2, default: v0}, of: {type: vec3, bits: 64, default: [0, 0, 0]}, max: 2, default: {}, notify: true, save: false}
      f1: {type: int, range: [13, 14], default: 13, predict: none, code: auto, notify: true, save: false}
      f2: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: linear, code: 3, save: false}
      f3: {type: S0, replicate: false, save: false}
    calls:
      K0:
        to: server
        reliable: true
        args:
          m0: {type: array, of: {type: int, range: [-77, 1099511627699], default: 0, code: 3}, length: 1}
  C1:
    role: autonomous
    baseline: acked
    priority: 1
    fields:
      f4: {type: class, default: null, save: false}
      f5: {type: int, range: [-144, -143], default: -143, predict: delta, code: 32, save: false}
      f6: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.3, default: [0, 10, -10], predict: delta, code: 32, when: initial_only, save: false}
    calls:
      K1:
        to: client
        reliable: true
