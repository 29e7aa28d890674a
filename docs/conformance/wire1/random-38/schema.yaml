# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "81f683f9a4f403eb"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: array, of: {type: vec2, precision: 1, default: [0, 0], code: 32}, max: 3, default: [], save: true}
      m1: {type: vec2, range: [-62, 1938], precision: 0.01, default: [0, 0], predict: linear, save: true}
  S1:
    fields:
      m0: {type: oneof, of: [S0], default: null, save: true}
  S2:
    fields:
      m0: {type: oneof, of: [S0, S1], default: null, save: true}
      m1: {type: map, key: {type: string, max: 4, default: ""}, of: {type: bool, default: false}, max: 2, default: {}, save: true}
      m2: {type: int, default: 0, code: 0, save: true}
  S3:
    fields:
      m0: {type: oneof, of: [S0, S1, S2], default: null, save: true}
      m1: {type: ref, default: null, save: true}
      m2: {type: S0, save: true}

classes:
  C0:
    role: autonomous
    baseline: acked
    priority: 1
    fields:
      f0: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.000001, default: [0, 10, -10], predict: none, code: 0, save: false}
  C1:
    role: simulated
    baseline: acked
    rate: 10
    priority: 1
    fields:
      f1: {type: bytes, max: 6, default: "", save: false}
      f2: {type: array, of: {type: normal, bits: 11, default: [0, 0, 1], predict: linear, code: 32}, max: 2, default: [], when: skip_owner, notify: true, save: false}
      f3: {type: array, of: {type: normal, bits: 24, default: [0, 0, 1], code: 32}, max: 3, default: [], notify: true, save: false}
      f4: {type: class, of: C2, default: null, replicate: false, save: false}
    calls:
      K0:
        to: all
        reliable: true
      K1:
        to: client
        reliable: true
        args:
          m0: {type: array, of: {type: int, default: 0, predict: none}, max: 4, default: []}
      K2:
        to: client
        reliable: false
  C2:
    role: simulated
    baseline: sent
    rate: 10
    priority: 1
    fields:
      f5: {type: array, of: {type: quat, bits: 2, default: [0, 0, 0, 1], code: 0}, max: 9, default: [], save: false}
    calls:
      K3:
        to: client
        reliable: true
        args:
          m0: {type: bytes, max: 17, default: ""}
          m1: {type: quat, bits: 10, default: [0, 0, 0, 1], predict: none}
      K4:
        to: client
        reliable: false
      K5:
        to: client
        reliable: false
        args:
          m0: {type: int, default: 0, predict: linear, code: 32}
          m1: {type: ref, default: null}
