# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "631c41ff25989345"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: vec3, precision: 0.3, default: [0, 0, 0], predict: none, code: 0, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: string, max: 2, default: "", if: "count % 2 == 0", save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: float, precision: 5, default: 0, code: 3, if: "twice > 2", save: true}
      early: {type: E1, default: v0, if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}
  S1:
    fields:
      m0: {type: angle, bits: 11, default: 0, predict: linear, code: 3, save: true}
      m1: {type: float, precision: 0.000001, default: 0, code: 32, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: float, bits: 16, default: 0, code: 32, if: "at > 1", save: true}
  S2:
    fields:
      m0: {type: flags, of: E3, default: [], save: true}
      m1: {type: S1, predict: none, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
  S3:
    fields:
      m0: {type: S1, code: 3, save: true}
      m1: {type: angle, bits: 32, default: 0, predict: linear, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: bool, default: true, if: "n > 3 && !on", save: true}
      early: {type: quat, bits: 10, default: [0, 0, 0, 1], code: 0, if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}

classes:
  C0:
    role: simulated
    baseline: acked
    rate: 10
    priority: 1
    fields:
      f0: {type: string, max: 4, default: "", save: false}
      f1: {type: S1, predict: none, save: false}
      f2: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.25, default: [0, 10, -10], predict: none, code: 0, save: false}
      f3: {type: normal, bits: 2, default: [0, 0, 1], predict: none, code: 3, save: false}
    calls:
      K0:
        to: all
        reliable: false
      K1:
        to: client
        reliable: false
        args:
          m0: {type: oneof, of: [S0, S1, S2], default: null}
          m1: {type: array, of: {type: bytes, max: 20, default: ""}, length: 2}
      K2:
        to: all
        reliable: true
        args:
          m0: {type: vec2, precision: 0.01, default: [0, 0], code: 0}
