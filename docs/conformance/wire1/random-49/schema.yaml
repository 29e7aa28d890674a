# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "85f5bc7d6e0ee8e2"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: array, of: {type: int, range: [4, 4], default: 4, predict: linear, code: 32}, length: 8, save: true}
      m1: {type: array, of: {type: vec3, precision: 0.000001, default: [0, 0, 0]}, length: 7, save: true}
  S1:
    fields:
      m0: {type: quat, bits: 5, default: [0, 0, 0, 1], save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: float, range: [-4, -3.5], precision: 0.000001, default: -3.5, code: 3, if: "twice > 2", save: true}
      early: {type: int, default: 0, predict: none, code: 32, if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}
  S2:
    fields:
      m0: {type: S1, predict: linear, code: 3, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, if: "n > 3 && !on", save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: normal, bits: 24, default: [0, 0, 1], predict: none, code: 3, if: "count % 2 == 0", save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: class, default: null, if: "twice > 2", save: true}
      early: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.25, default: [0, 10, -10], predict: linear, if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}
  S3:
    fields:
      m0: {type: int, default: 0, code: 0, save: true}
      m1: {type: class, default: null, save: true}
      m2: {type: vec2, range: [-138, -137.5], precision: 1, default: [-137.5, -137.5], predict: linear, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: vec2, range: [-45, 1955], precision: 0.000001, default: [0, 0], code: 3, if: "n > 3 && !on", save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: float, range: [-25, -15], precision: 0.25, default: -15, predict: linear, code: 3, if: "count % 2 == 0", save: true}
      early: {type: ref, default: null, if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}

classes:
  C0:
    role: autonomous
    baseline: sent
    priority: 1
    fields:
      f0: {type: int, range: [0, 1000], default: 77, predict: delta, code: auto, save: false}
  C1:
    role: simulated
    baseline: acked
    rate: 10
    priority: 1
    fields:
      f1: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: delta, code: 32, save: false}
      f2: {type: E3, default: v0, notify: true, save: false}
      f3: {type: int, default: 0, predict: linear, code: 0, when: initial_only, save: false}
      f4: {type: oneof, of: [S0], default: null, when: owner_only, save: false}
    calls:
      K0:
        to: all
        reliable: true
        args:
          m0: {type: class, of: C1, default: null}
      K1:
        to: client
        reliable: true
        args:
          m0: {type: vec3, bits: 32, default: [0, 0, 0], predict: none, code: 3}
          m1: {type: flags, of: E3, default: []}
      K2:
        to: server
        reliable: false
