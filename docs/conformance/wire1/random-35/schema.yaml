# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "7ace07271bddb78d"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: quat, bits: 10, default: [0, 0, 0, 1], predict: none, code: 0, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: int, range: [0, 1000], default: 77, predict: none, if: "n > 3 && !on", save: true}
      early: {type: class, of: C0, default: null, if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}
  S1:
    fields:
      m0: {type: map, key: {type: int, range: [-3, 9], default: 0}, of: {type: normal, bits: 2, default: [0, 0, 1], predict: linear, code: 32}, max: 5, default: {}, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 5, default: [0, 10, -10], if: "count % 2 == 0", save: true}
      early: {type: quat, bits: 10, default: [0, 0, 0, 1], if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}
  S2:
    fields:
      m0: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.01, default: [0, 10, -10], predict: linear, code: 32, save: true}
      m1: {type: vec3, range: [-134, 1866], precision: 1, default: [0, 0, 0], predict: none, code: 0, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: normal, bits: 5, default: [0, 0, 1], if: "count % 2 == 0", save: true}
      early: {type: flags, of: E1, default: [], if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}
  S3:
    fields:
      m0: {type: array, of: {type: string, max: 255, default: hello}, max: 2, default: [], save: true}
      m1: {type: string, max: 255, default: hello, save: true}
      m2: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: linear, save: true}

classes:
  C0:
    role: simulated
    baseline: acked
    rate: 10
    priority: 1
    fields:
      f0: {type: oneof, of: [S0, S1, S2, S3], default: null, save: false}
      f1: {type: float, bits: 64, default: 0, predict: none, code: 3, save: false}
      f2: {type: oneof, of: [S0, S1, S2, S3], default: null, when: initial_only, save: false}
      f3: {type: float, bits: 16, default: 0, predict: none, code: auto, notify: true, save: false}
    calls:
      K0:
        to: client
        reliable: true
        args:
          m0: {type: string, max: 255, default: hello}
      K1:
        to: all
        reliable: false
        args:
          m0: {type: rotator, bits: 1, default: [0, 0, 0], predict: none, code: 0}
  C1:
    extends: C0
    role: autonomous
    baseline: sent
    priority: 1
    fields:
      f4: {type: oneof, of: [S0, S1, S2], default: null, save: false}
      f5: {type: S1, predict: linear, save: false}
    calls:
      K2:
        to: client
        reliable: true
        args:
          m0: {type: bool, default: true}
      K3:
        to: client
        reliable: true
        args:
          m0: {type: int, default: 0}
      K4:
        to: server
        reliable: true
