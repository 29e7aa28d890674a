# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "429182c8b929e8f4"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 1, default: [0, 10, -10], code: 0, save: true}
      m1: {type: string, max: 255, default: hello, save: true}
      m2: {type: array, of: {type: bool, default: false}, max: 5, default: [], save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: normal, bits: 11, default: [0, 0, 1], predict: linear, if: "twice > 2", save: true}
  S1:
    fields:
      m0: {type: vec3, range: [-65, -55], precision: 0.3, default: [-55, -55, -55], code: 32, save: true}
  S2:
    fields:
      m0: {type: oneof, of: [S0, S1], default: null, save: true}
      m1: {type: rotator, bits: 16, default: [0, 0, 0], predict: linear, code: 0, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: int, range: [0, 1000], default: 77, code: 0, if: "n > 3 && !on", save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: int, range: [0, 1000], default: 77, code: 32, if: "twice > 2", save: true}
  S3:
    fields:
      m0: {type: class, default: null, save: true}
      m1: {type: S1, predict: linear, code: 32, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: vec3, bits: 64, default: [0, 0, 0], predict: none, if: "n > 3 && !on", save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: int, range: [13, 13], default: 13, code: 0, if: "twice > 2", save: true}

classes:
  C0:
    role: autonomous
    baseline: acked
    priority: 1
    fields:
      f0: {type: normal, bits: 11, default: [0, 0, 1], predict: linear, code: auto, save: false}
      f1: {type: int, range: [0, 1000], default: 77, predict: none, code: auto, replicate: false, save: false}
  C1:
    role: autonomous
    baseline: sent
    priority: 1
    fields:
      f2: {type: angle, bits: 1, default: 0, predict: delta, code: 32, when: skip_owner, notify: true, save: false}
      f3: {type: array, of: {type: int, range: [0, 1000], default: 77, predict: linear}, length: 6, when: initial_only, save: false}
      f4: {type: vec2, range: [-12, 1988], precision: 0.01, default: [0, 0], predict: none, code: 32, when: initial_only, save: false}
      f5: {type: array, of: {type: map, key: {type: string, max: 4, default: ""}, of: {type: ref, default: null}, max: 1, default: {}}, length: 5, save: false}
      f6: {type: map, key: {type: int, range: [-3, 9], default: 0}, of: {type: array, of: {type: float, range: [14, 2014], precision: 0.000001, default: 14, predict: linear}, max: 7, default: []}, max: 5, default: {}, save: false}
      f7: {type: array, of: {type: oneof, of: [S0, S1, S2, S3], default: null}, max: 2, default: [], when: owner_only, save: false}
    calls:
      K0:
        to: server
        reliable: false
        args:
          m0: {type: S3, predict: none, code: 3}
      K1:
        to: server
        reliable: true
        args:
          m0: {type: array, of: {type: float, precision: 5, default: 0, predict: linear}, length: 8}
          m1: {type: ref, default: null}
      K2:
        to: client
        reliable: true
        args:
          m0: {type: bytes, max: 10, default: ""}
