# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "05f635aaa03fff5a"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, save: true}
      m1: {type: ref, default: null, save: true}
      m2: {type: map, key: {type: bool, default: false}, of: {type: float, bits: 16, default: 0, predict: linear}, max: 6, default: {}, save: true}
  S1:
    fields:
      m0: {type: int, default: 0, predict: none, code: 0, save: true}
  S2:
    fields:
      m0: {type: rotator, bits: 1, default: [0, 0, 0], predict: linear, code: 32, save: true}
      m1: {type: map, key: {type: bool, default: false}, of: {type: string, max: 255, default: hello}, max: 4, default: {}, save: true}
      m2: {type: array, of: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, code: 3}, length: 2, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: bytes, max: 16, default: "", if: "twice > 2", save: true}
      early: {type: bool, default: false, if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}
  S3:
    fields:
      m0: {type: S2, predict: linear, code: 32, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 5, default: [0, 10, -10], code: 3, if: "count % 2 == 0", save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: class, of: C1, default: null, if: "twice > 2", save: true}

classes:
  C0:
    role: autonomous
    baseline: sent
    priority: 1
    fields:
      f0: {type: string, max: 255, default: hello, save: false}
      f1: {type: int, range: [0, 1000], default: 77, predict: delta, code: auto, save: false}
    calls:
      K0:
        to: server
        reliable: true
      K1:
        to: all
        reliable: true
  C1:
    role: simulated
    baseline: sent
    rate: 10
    priority: 1
    fields:
      f2: {type: S2, code: 3, when: initial_only, save: false}
      f3: {type: ref, default: null, save: false}
      f4: {type: S1, code: 3, when: owner_only, save: false}
      f5: {type: array, of: {type: array, of: {type: string, max: 2, default: ""}, max: 5, default: []}, max: 2, default: [], save: false}
      f6: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.25, default: [0, 10, -10], predict: delta, code: 0, save: false}
    calls:
      K2:
        to: server
        reliable: true
      K3:
        to: client
        reliable: false
        args:
          m0: {type: int, range: [0, 1000], default: 77, predict: linear, code: 0}
      K4:
        to: all
        reliable: true
  C2:
    role: autonomous
    baseline: sent
    priority: 1
    fields:
      f7: {type: vec2, bits: 64, default: [0, 0], predict: linear, code: auto, save: false}
      f8: {type: array, of: {type: int, range: [0, 1000], default: 77, predict: linear}, max: 2, default: [], notify: true, save: false}
      f9: {type: array, of: {type: bool, default: false}, length: 7, save: false}
    calls:
      K5:
        to: all
        reliable: true
        args:
          m0: {type: map, key: {type: bool, default: false}, of: {type: class, default: null}, max: 6, default: {}}
