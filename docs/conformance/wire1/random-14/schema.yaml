# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "7766137b75134c46"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: normal, bits: 2, default: [0, 0, 1], save: true}
  S1:
    fields:
      m0: {type: vec2, bits: 64, default: [0, 0], predict: none, save: true}
      m1: {type: class, default: null, save: true}
  S2:
    fields:
      m0: {type: oneof, of: [S0], default: null, save: true}
      m1: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: none, code: 0, save: true}
      m2: {type: vec3, bits: 64, default: [0, 0, 0], code: 32, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: int, default: 0, predict: linear, if: "count % 2 == 0", save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: rotator, bits: 2, default: [0, 0, 0], predict: linear, if: "twice > 2", save: true}
      early: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}
  S3:
    fields:
      m0: {type: vec3, range: [-2, 8], precision: 0.3, default: [0, 0, 0], code: 32, save: true}
      m1: {type: string, max: 255, default: hello, save: true}

classes:
  C0:
    role: simulated
    baseline: acked
    rate: 10
    priority: 1
    fields:
      f0: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.3, default: [0, 10, -10], predict: delta, code: auto, save: false}
      f1: {type: int, range: [29, 1099511627805], default: 29, predict: delta, code: 3, save: false}
      f2: {type: int, range: [0, 1000], default: 77, predict: delta, code: 3, replicate: false, save: false}
    calls:
      K0:
        to: client
        reliable: false
      K1:
        to: client
        reliable: true
        args:
          m0: {type: array, of: {type: ref, default: null}, length: 6}
          m1: {type: oneof, of: [S0, S1, S2], default: null}
      K2:
        to: client
        reliable: false
        args:
          m0: {type: vec2, range: [-60, -50], precision: 5, default: [-50, -50]}
          m1: {type: int, range: [-40, 216], default: 0, code: 3}
  C1:
    role: simulated
    baseline: acked
    rate: 10
    priority: 1
    fields:
      f3: {type: vec2, precision: 0.000001, default: [0, 0], predict: delta, code: auto, save: false}
      f4: {type: array, of: {type: array, of: {type: flags, of: E1, default: []}, max: 6, default: []}, max: 4, default: [], save: false}
      f5: {type: map, key: {type: bool, default: false}, of: {type: rotator, bits: 32, default: [0, 0, 0], predict: none}, max: 3, default: {}, save: false}
      f6: {type: int, range: [-144, -144], default: -144, predict: linear, code: 32, when: initial_only, save: false}
      f7: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: linear, code: 32, when: skip_owner, notify: true, save: false}
      f8: {type: normal, bits: 11, default: [0, 0, 1], predict: delta, code: 32, replicate: false, save: false}
    calls:
      K3:
        to: all
        reliable: false
        args:
          m0: {type: array, of: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 1, default: [0, 10, -10], predict: none, code: 0}, max: 1, default: []}
      K4:
        to: client
        reliable: true
        args:
          m0: {type: map, key: {type: int, default: 0}, of: {type: int, range: [0, 1000], default: 77}, max: 1, default: {}}
      K5:
        to: client
        reliable: true
