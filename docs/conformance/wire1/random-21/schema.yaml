# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "1ef0b331163f63a9"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: array, of: {type: ref, default: null}, max: 1, default: [], save: true}
      m1: {type: float, precision: 0.25, default: 0, predict: linear, save: true}
  S1:
    fields:
      m0: {type: float, precision: 5, default: 0, save: true}
  S2:
    fields:
      m0: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: linear, code: 32, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, code: 0, if: "n > 3 && !on", save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: quat, bits: 24, default: [0, 0, 0, 1], predict: linear, if: "count % 2 == 0", save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: quat, bits: 5, default: [0, 0, 0, 1], predict: linear, if: "twice > 2", save: true}
  S3:
    fields:
      m0: {type: array, of: {type: normal, bits: 5, default: [0, 0, 1]}, length: 9, save: true}
      m1: {type: map, key: {type: int, range: [-3, 9], default: 0}, of: {type: int, range: [0, 1000], default: 77, code: 3}, max: 7, default: {}, save: true}
      m2: {type: array, of: {type: int, range: [0, 1000], default: 77, predict: linear}, max: 9, default: [], save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: bool, default: true, if: "n > 3 && !on", save: true}
      early: {type: int, range: [0, 1000], default: 77, code: 32, if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}

classes:
  C0:
    role: autonomous
    baseline: sent
    priority: 1
    fields:
      f0: {type: S1, code: 0, save: false}
      f1: {type: angle, bits: 8, default: 0, predict: delta, code: auto, save: false}
    calls:
      K0:
        to: all
        reliable: true
        args:
          m0: {type: map, key: {type: string, max: 4, default: ""}, of: {type: string, max: 6, default: ""}, max: 1, default: {}}
          m1: {type: bool, default: false}
      K1:
        to: server
        reliable: false
  C1:
    role: simulated
    baseline: acked
    rate: 10
    priority: 1
    fields:
      f2: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.01, default: [0, 10, -10], predict: linear, code: auto, save: false}
      f3: {type: vec2, precision: 1, default: [0, 0], predict: linear, code: 0, save: false}
      f4: {type: bool, default: false, replicate: false, save: false}
      f5: {type: int, range: [0, 1000], default: 77, predict: linear, code: auto, replicate: false, save: false}
    calls:
      K2:
        to: server
        reliable: true
      K3:
        to: client
        reliable: true
        args:
          m0: {type: normal, bits: 11, default: [0, 0, 1], code: 0}
          m1: {type: string, max: 17, default: ""}
      K4:
        to: all
        reliable: true
