# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "785a3391ce0c4690"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: vec2, bits: 64, default: [0, 0], code: 32, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: string, max: 255, default: hello, if: "twice > 2", save: true}
  S1:
    fields:
      m0: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.01, default: [0, 10, -10], code: 3, save: true}
      m1: {type: class, default: null, save: true}
      m2: {type: array, of: {type: vec3, bits: 16, default: [0, 0, 0]}, max: 4, default: [], save: true}
  S2:
    fields:
      m0: {type: ref, default: null, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
  S3:
    fields:
      m0: {type: bytes, max: 1, default: "", save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: class, default: null, if: "n > 3 && !on", save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.3, default: [0, 10, -10], predict: linear, if: "twice > 2", save: true}

classes:
  C0:
    role: autonomous
    baseline: acked
    priority: 1
    fields:
      f0: {type: oneof, of: [S0, S1], default: null, save: false}
  C1:
    role: simulated
    baseline: sent
    priority: 1
    fields:
      f1: {type: map, key: {type: bool, default: false}, of: {type: int, range: [0, 1000], default: 77, code: 3}, max: 8, default: {}, when: initial_only, save: false}
      f2: {type: oneof, of: [S0, S1, S2], default: null, save: false}
      f3: {type: vec2, precision: 5, default: [0, 0], predict: delta, code: auto, save: false}
      f4: {type: oneof, of: [S0, S1, S2, S3], default: null, save: false}
      f5: {type: int, range: [0, 1000], default: 77, predict: none, code: 0, save: false}
      f6: {type: array, of: {type: class, default: null}, length: 4, notify: true, save: false}
    calls:
      K0:
        to: server
        reliable: true
      K1:
        to: all
        reliable: false
