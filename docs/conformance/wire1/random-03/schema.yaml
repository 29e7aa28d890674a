# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "2f821e268a894ab8"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: map, key: {type: string, max: 4, default: ""}, of: {type: class, of: C2, default: null}, max: 6, default: {}, save: true}
      m1: {type: map, key: {type: E2, default: v0}, of: {type: int, range: [-37, -36], default: -36}, max: 4, default: {}, save: true}
  S1:
    fields:
      m0: {type: oneof, of: [S0], default: null, save: true}
      m1: {type: array, of: {type: class, default: null}, max: 6, default: [], save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
  S2:
    fields:
      m0: {type: array, of: {type: normal, bits: 24, default: [0, 0, 1], predict: linear}, length: 7, save: true}
      m1: {type: string, max: 18, default: "", save: true}
  S3:
    fields:
      m0: {type: ref, default: null, save: true}
      m1: {type: oneof, of: [S0, S1], default: null, save: true}

classes:
  C0:
    role: autonomous
    baseline: sent
    priority: 1
    fields:
      f0: {type: flags, of: E2, default: [], replicate: false, save: false}
      f1: {type: ref, default: null, save: false}
      f2: {type: array, of: {type: angle, bits: 1, default: 0, predict: linear}, length: 3, when: skip_owner, notify: true, save: false}
  C1:
    extends: C0
    role: autonomous
    baseline: acked
    priority: 1
    fields:
      f3: {type: bytes, max: 2, default: "", save: false}
      f4: {type: map, key: {type: int, range: [-3, 9], default: 0}, of: {type: map, key: {type: E2, default: v0}, of: {type: rotator, bits: 11, default: [0, 0, 0], predict: linear, code: 0}, max: 3, default: {}}, max: 3, default: {}, when: owner_only, save: false}
      f5: {type: array, of: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.01, default: [0, 10, -10], predict: none, code: 32}, max: 6, default: [], when: initial_only, save: false}
    calls:
      K0:
        to: server
        reliable: false
        args:
          m0: {type: S3, code: 3}
      K1:
        to: server
        reliable: false
        args:
          m0: {type: oneof, of: [S0, S1, S2, S3], default: null}
      K2:
        to: server
        reliable: true
        args:
          m0: {type: array, of: {type: bool, default: false}, length: 2}
          m1: {type: map, key: {type: int, default: 0}, of: {type: int, default: 0}, max: 6, default: {}}
  C2:
    role: simulated
    baseline: sent
    rate: 10
    priority: 1
    fields:
      f6: {type: int, range: [0, 1000], default: 77, predict: linear, code: auto, when: owner_only, save: false}
      f7: {type: string, max: 10, default: "", save: false}
    calls:
      K3:
        to: server
        reliable: true
      K4:
        to: server
        reliable: false
        args:
          m0: {type: oneof, of: [S0, S1], default: null}
          m1: {type: bytes, max: 20, default: ""}
