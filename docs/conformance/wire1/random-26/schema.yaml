# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "005e1dac716359bb"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: map, key: {type: E2, default: v0}, of: {type: string, max: 3, default: ""}, max: 2, default: {}, save: true}
      m1: {type: map, key: {type: int, range: [-3, 9], default: 0}, of: {type: class, default: null}, max: 4, default: {}, save: true}
  S1:
    fields:
      m0: {type: array, of: {type: int, range: [0, 1000], default: 77, predict: linear}, max: 9, default: [], save: true}
      m1: {type: array, of: {type: rotator, bits: 8, default: [0, 0, 0], predict: none, code: 3}, max: 8, default: [], save: true}
  S2:
    fields:
      m0: {type: oneof, of: [S0], default: null, save: true}
      m1: {type: oneof, of: [S0, S1], default: null, save: true}
      m2: {type: S1, save: true}
  S3:
    fields:
      m0: {type: map, key: {type: string, max: 4, default: ""}, of: {type: int, range: [-118, 138], default: 0, code: 0}, max: 2, default: {}, save: true}
      m1: {type: bool, default: true, save: true}
      m2: {type: class, default: null, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: int, range: [-88, -88], default: -88, predict: none, if: "at > 1", save: true}
      early: {type: float, precision: 0.25, default: 0, predict: linear, code: 0, if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}

classes:
  C0:
    role: simulated
    baseline: sent
    rate: 10
    priority: 1
    fields:
      f0: {type: array, of: {type: int, range: [-82, 173], default: 0, predict: linear}, max: 2, default: [], save: false}
      f1: {type: array, of: {type: rotator, bits: 16, default: [0, 0, 0], code: 32}, length: 2, save: false}
      f2: {type: map, key: {type: int, default: 0}, of: {type: array, of: {type: ref, default: null}, max: 4, default: []}, max: 7, default: {}, save: false}
    calls:
      K0:
        to: client
        reliable: false
      K1:
        to: all
        reliable: true
        args:
          m0: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0}
          m1: {type: array, of: {type: vec2, range: [-27, 1973], precision: 0.3, default: [0, 0], predict: linear, code: 32}, max: 5, default: []}
      K2:
        to: server
        reliable: false
        args:
          m0: {type: map, key: {type: int, range: [-3, 9], default: 0}, of: {type: class, of: C0, default: null}, max: 8, default: {}}
  C1:
    role: autonomous
    baseline: sent
    priority: 1
    fields:
      f3: {type: map, key: {type: int, range: [-3, 9], default: 0}, of: {type: normal, bits: 2, default: [0, 0, 1]}, max: 2, default: {}, save: false}
      f4: {type: class, default: null, save: false}
      f5: {type: map, key: {type: int, range: [-3, 9], default: 0}, of: {type: quat, bits: 2, default: [0, 0, 0, 1], predict: none, code: 0}, max: 4, default: {}, save: false}
    calls:
      K3:
        to: client
        reliable: true
        args:
          m0: {type: array, of: {type: int, range: [0, 1000], default: 77}, max: 5, default: []}
          m1: {type: float, precision: 0.000001, default: 0}
      K4:
        to: client
        reliable: false
        args:
          m0: {type: E0, default: v0}
      K5:
        to: client
        reliable: false
        args:
          m0: {type: S2, predict: linear, code: 0}
