# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "55938642867f37b0"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 1, default: [0, 10, -10], predict: linear, save: true}
      m1: {type: array, of: {type: class, default: null}, max: 3, default: [], save: true}
      m2: {type: normal, bits: 24, default: [0, 0, 1], predict: none, save: true}
  S1:
    fields:
      m0: {type: array, of: {type: normal, bits: 2, default: [0, 0, 1], predict: linear}, length: 5, save: true}
      m1: {type: S0, predict: linear, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: quat, bits: 5, default: [0, 0, 0, 1], if: "n > 3 && !on", save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: vec3, precision: 0.000001, default: [0, 0, 0], predict: none, if: "at > 1", save: true}
  S2:
    fields:
      m0: {type: array, of: {type: int, range: [-54, 46], default: 0}, max: 7, default: [], save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: normal, bits: 2, default: [0, 0, 1], predict: linear, code: 3, if: "n > 3 && !on", save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: ref, default: null, if: "count % 2 == 0", save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 5, default: [0, 10, -10], predict: linear, code: 0, if: "twice > 2", save: true}
      early: {type: normal, bits: 2, default: [0, 0, 1], code: 32, if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}
  S3:
    fields:
      m0: {type: string, max: 255, default: hello, save: true}
      m1: {type: E1, default: v0, save: true}
      m2: {type: quat, bits: 5, default: [0, 0, 0, 1], code: 32, save: true}

classes:
  C0:
    role: autonomous
    baseline: sent
    priority: 1
    fields:
      f0: {type: int, range: [-28, -27], default: -27, predict: delta, code: auto, save: false}
      f1: {type: int, range: [0, 1000], default: 77, predict: none, code: 32, save: false}
      f2: {type: normal, bits: 24, default: [0, 0, 1], predict: none, code: 32, replicate: false, save: false}
      f3: {type: string, max: 255, default: hello, save: false}
      f4: {type: oneof, of: [S0, S1, S2, S3], default: null, save: false}
      f5: {type: S0, code: 0, save: false}
      f6: {type: array, of: {type: flags, of: E1, default: []}, length: 1, save: false}
    calls:
      K0:
        to: client
        reliable: false
        args:
          m0: {type: int, range: [-95, -94], default: -94, code: 0}
      K1:
        to: client
        reliable: true
        args:
          m0: {type: map, key: {type: bool, default: false}, of: {type: int, default: 0, predict: linear}, max: 8, default: {}}
      K2:
        to: client
        reliable: true
        args:
          m0: {type: array, of: {type: int, default: 0, predict: linear, code: 0}, max: 6, default: []}
          m1: {type: quat, bits: 10, default: [0, 0, 0, 1], predict: none}
  C1:
    role: simulated
    baseline: sent
    rate: 10
    priority: 1
    fields:
      f7: {type: int, range: [-120, -120], default: -120, predict: linear, code: auto, save: false}
      f8: {type: int, default: 0, predict: delta, code: auto, when: initial_only, save: false}
      f9: {type: ref, default: null, notify: true, save: false}
