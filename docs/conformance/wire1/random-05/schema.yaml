# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "9211e7aade4421e6"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: array, of: {type: int, default: 0, predict: linear}, max: 1, default: [], save: true}
      m1: {type: int, range: [-46, 210], default: 0, code: 32, save: true}
  S1:
    fields:
      m0: {type: array, of: {type: class, default: null}, length: 6, save: true}
      m1: {type: S0, code: 32, save: true}
      m2: {type: array, of: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: none, code: 32}, max: 4, default: [], save: true}
  S2:
    fields:
      m0: {type: oneof, of: [S0], default: null, save: true}
      m1: {type: oneof, of: [S0, S1], default: null, save: true}
      m2: {type: S0, predict: none, save: true}
  S3:
    fields:
      m0: {type: float, range: [-115, -114.5], precision: 0.25, default: -114.5, predict: linear, save: true}
      m1: {type: float, range: [-94, -93.5], precision: 0.000001, default: -93.5, predict: linear, code: 0, save: true}

classes:
  C0:
    role: simulated
    baseline: acked
    priority: 1
    fields:
      f0: {type: E2, default: v0, save: false}
      f1: {type: string, max: 9, default: "", save: false}
      f2: {type: array, of: {type: oneof, of: [S0, S1], default: null}, length: 7, when: initial_only, save: false}
      f3: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: delta, code: 0, when: skip_owner, notify: true, save: false}
      f4: {type: array, of: {type: quat, bits: 24, default: [0, 0, 0, 1], predict: none, code: 3}, max: 5, default: [], when: initial_only, save: false}
      f5: {type: angle, bits: 2, default: 0, predict: delta, code: 3, replicate: false, save: false}
      f6: {type: array, of: {type: bool, default: true}, length: 2, when: initial_only, save: false}
      f7: {type: array, of: {type: array, of: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.01, default: [0, 10, -10]}, max: 6, default: []}, max: 3, default: [], replicate: false, save: false}
    calls:
      K0:
        to: client
        reliable: false
      K1:
        to: server
        reliable: true
      K2:
        to: server
        reliable: true
        args:
          m0: {type: array, of: {type: bytes, max: 13, default: ""}, max: 8, default: []}
          m1: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.3, default: [0, 10, -10], predict: linear}
