# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "b878a970bc49dd3c"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: array, of: {type: flags, of: E0, default: []}, max: 8, default: [], save: true}
      m1: {type: array, of: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: linear, code: 0}, max: 4, default: [], save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: normal, bits: 5, default: [0, 0, 1], predict: none, code: 3, if: "count % 2 == 0", save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: class, default: null, if: "at > 1", save: true}
  S1:
    fields:
      m0: {type: oneof, of: [S0], default: null, save: true}
      m1: {type: quat, bits: 24, default: [0, 0, 0, 1], predict: linear, code: 0, save: true}
      m2: {type: array, of: {type: int, range: [17, 272], default: 17, predict: linear}, length: 9, save: true}
  S2:
    fields:
      m0: {type: bool, default: true, save: true}
      m1: {type: array, of: {type: bytes, max: 20, default: ""}, max: 6, default: [], save: true}
      m2: {type: int, default: 0, predict: linear, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: bytes, max: 6, default: "", if: "n > 3 && !on", save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: class, default: null, if: "at > 1", save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: string, max: 5, default: "", if: "twice > 2", save: true}
  S3:
    fields:
      m0: {type: array, of: {type: bool, default: true}, max: 8, default: [], save: true}
      m1: {type: S0, predict: linear, save: true}

classes:
  C0:
    role: simulated
    baseline: acked
    priority: 1
    fields:
      f0: {type: bool, default: false, when: owner_only, save: false}
    calls:
      K0:
        to: all
        reliable: false
        args:
          m0: {type: array, of: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.01, default: [0, 10, -10], predict: linear}, length: 3}
  C1:
    role: autonomous
    baseline: sent
    priority: 1
    fields:
      f1: {type: quat, bits: 5, default: [0, 0, 0, 1], predict: none, code: auto, notify: true, save: false}
      f2: {type: int, range: [-23, 232], default: 0, predict: none, code: auto, when: owner_only, save: false}
      f3: {type: array, of: {type: array, of: {type: flags, of: E0, default: []}, max: 9, default: []}, max: 3, default: [], when: owner_only, save: false}
    calls:
      K1:
        to: client
        reliable: true
        args:
          m0: {type: S3, predict: none, code: 3}
          m1: {type: map, key: {type: int, default: 0}, of: {type: rotator, bits: 1, default: [0, 0, 0], predict: none}, max: 2, default: {}}
      K2:
        to: server
        reliable: true
        args:
          m0: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.3, default: [0, 10, -10], code: 0}
          m1: {type: int, range: [-71, 69929], default: 0, code: 0}
      K3:
        to: client
        reliable: true
        args:
          m0: {type: int, default: 0, predict: linear}
