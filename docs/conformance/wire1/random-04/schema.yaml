# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "9ac75d466c2866bf"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: class, of: C1, default: null, save: true}
      m1: {type: array, of: {type: class, of: C1, default: null}, max: 1, default: [], save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: int, range: [0, 1000], default: 77, predict: none, code: 0, if: "count % 2 == 0", save: true}
  S1:
    fields:
      m0: {type: oneof, of: [S0], default: null, save: true}
      m1: {type: vec2, range: [-24, -23.5], precision: 0.000001, default: [-23.5, -23.5], predict: linear, code: 0, save: true}
  S2:
    fields:
      m0: {type: oneof, of: [S0], default: null, save: true}
      m1: {type: oneof, of: [S0, S1], default: null, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: int, default: 0, code: 32, if: "n > 3 && !on", save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: string, max: 255, default: hello, if: "count % 2 == 0", save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: flags, of: E1, default: [], if: "at > 1", save: true}
  S3:
    fields:
      m0: {type: angle, bits: 1, default: 0, predict: none, code: 0, save: true}

classes:
  C0:
    role: simulated
    baseline: acked
    rate: 10
    priority: 1
    fields:
      f0: {type: vec2, range: [18, 18.5], precision: 0.01, default: [18, 18], predict: linear, code: auto, when: skip_owner, notify: true, save: false}
    calls:
      K0:
        to: client
        reliable: true
        args:
          m0: {type: oneof, of: [S0, S1], default: null}
          m1: {type: S1, code: 32}
  C1:
    extends: C0
    role: autonomous
    baseline: sent
    priority: 1
    fields:
      f1: {type: class, default: null, save: false}
      f2: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: linear, code: 3, save: false}
      f3: {type: array, of: {type: map, key: {type: E2, default: v0}, of: {type: bool, default: true}, max: 8, default: {}}, length: 9, replicate: false, save: false}
      f4: {type: S2, predict: linear, save: false}
      f5: {type: int, default: 0, predict: none, code: 32, replicate: false, save: false}
