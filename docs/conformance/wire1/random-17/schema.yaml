# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "94df9b9621c41179"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: array, of: {type: vec3, range: [-100, -90], precision: 0.25, default: [-90, -90, -90], predict: none, code: 0}, max: 9, default: [], save: true}
      m1: {type: map, key: {type: int, range: [-3, 9], default: 0}, of: {type: class, default: null}, max: 4, default: {}, save: true}
  S1:
    fields:
      m0: {type: array, of: {type: class, default: null}, max: 8, default: [], save: true}
  S2:
    fields:
      m0: {type: normal, bits: 2, default: [0, 0, 1], code: 32, save: true}
      m1: {type: string, max: 14, default: "", save: true}
      m2: {type: int, range: [0, 1000], default: 77, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: ref, default: null, if: "count % 2 == 0", save: true}
  S3:
    fields:
      m0: {type: array, of: {type: class, of: C2, default: null}, length: 2, save: true}
      m1: {type: map, key: {type: E2, default: v0}, of: {type: ref, default: null}, max: 3, default: {}, save: true}

classes:
  C0:
    role: simulated
    baseline: sent
    priority: 1
    fields:
      f0: {type: map, key: {type: int, range: [-3, 9], default: 0}, of: {type: array, of: {type: bool, default: false}, length: 1}, max: 6, default: {}, when: skip_owner, notify: true, save: false}
      f1: {type: map, key: {type: bool, default: false}, of: {type: angle, bits: 8, default: 0, predict: linear}, max: 1, default: {}, save: false}
    calls:
      K0:
        to: client
        reliable: false
  C1:
    extends: C0
    role: autonomous
    baseline: acked
    priority: 1
    fields:
      f2: {type: array, of: {type: rotator, bits: 2, default: [0, 0, 0], predict: none}, max: 2, default: [], save: false}
      f3: {type: array, of: {type: quat, bits: 24, default: [0, 0, 0, 1], predict: linear, code: 32}, max: 7, default: [], save: false}
    calls:
      K1:
        to: server
        reliable: true
        args:
          m0: {type: map, key: {type: string, max: 4, default: ""}, of: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.25, default: [0, 10, -10], predict: none, code: 3}, max: 6, default: {}}
      K2:
        to: all
        reliable: false
        args:
          m0: {type: array, of: {type: string, max: 255, default: hello}, length: 8}
  C2:
    role: simulated
    baseline: sent
    rate: 10
    priority: 1
    fields:
      f4: {type: S3, predict: none, when: owner_only, save: false}
    calls:
      K3:
        to: server
        reliable: true
        args:
          m0: {type: rotator, bits: 1, default: [0, 0, 0]}
      K4:
        to: server
        reliable: false
        args:
          m0: {type: quat, bits: 5, default: [0, 0, 0, 1], predict: linear, code: 3}
