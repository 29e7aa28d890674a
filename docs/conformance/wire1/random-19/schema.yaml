# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "a14ee6bc815812fb"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: array, of: {type: bool, default: true}, length: 3, save: true}
      m1: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.3, default: [0, 10, -10], code: 3, save: true}
      m2: {type: float, precision: 1, default: 0, predict: linear, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: int, range: [0, 1000], default: 77, predict: linear, if: "n > 3 && !on", save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: ref, default: null, if: "count % 2 == 0", save: true}
      early: {type: int, default: 0, if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}
  S1:
    fields:
      m0: {type: S0, predict: linear, save: true}
      m1: {type: rotator, bits: 2, default: [0, 0, 0], save: true}
  S2:
    fields:
      m0: {type: vec3, range: [-23, 1977], precision: 5, default: [0, 0, 0], predict: none, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: vec3, range: [-129, 1871], precision: 0.3, default: [0, 0, 0], code: 3, if: "n > 3 && !on", save: true}
  S3:
    fields:
      m0: {type: oneof, of: [S0, S1, S2], default: null, save: true}
      m1: {type: map, key: {type: int, range: [-3, 9], default: 0}, of: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0}, max: 1, default: {}, save: true}
      m2: {type: bool, default: false, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: class, default: null, if: "at > 1", save: true}

classes:
  C0:
    role: autonomous
    baseline: sent
    priority: 1
    fields:
      f0: {type: S1, predict: linear, save: false}
      f1: {type: array, of: {type: array, of: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 1, default: [0, 10, -10]}, length: 2}, max: 4, default: [], notify: true, save: false}
    calls:
      K0:
        to: server
        reliable: true
  C1:
    role: simulated
    baseline: acked
    priority: 1
    fields:
      f2: {type: map, key: {type: int, default: 0}, of: {type: float, range: [-34, 1966], precision: 0.25, default: 0, code: 0}, max: 6, default: {}, notify: true, save: false}
      f3: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 5, default: [0, 10, -10], predict: linear, code: auto, when: initial_only, save: false}
      f4: {type: int, range: [-20, 69980], default: 0, predict: linear, code: auto, save: false}
      f5: {type: angle, bits: 8, default: 0, predict: linear, code: 0, save: false}
    calls:
      K1:
        to: server
        reliable: true
        args:
          m0: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.25, default: [0, 10, -10], code: 0}
      K2:
        to: all
        reliable: false
        args:
          m0: {type: float, precision: 1, default: 0, predict: linear}
