# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "8f9a8f3d076193c2"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: array, of: {type: vec3, precision: 1, default: [0, 0, 0], predict: none, code: 0}, max: 1, default: [], save: true}
      m1: {type: bool, default: true, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: class, of: C0, default: null, if: "n > 3 && !on", save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: flags, of: E0, default: [], if: "at > 1", save: true}
  S1:
    fields:
      m0: {type: array, of: {type: E1, default: v0}, max: 8, default: [], save: true}
  S2:
    fields:
      m0: {type: flags, of: E1, default: [], save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: vec2, precision: 5, default: [0, 0], code: 3, if: "n > 3 && !on", save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: vec3, bits: 16, default: [0, 0, 0], predict: none, if: "count % 2 == 0", save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: class, of: C0, default: null, if: "at > 1", save: true}
  S3:
    fields:
      m0: {type: array, of: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: linear}, max: 3, default: [], save: true}
      m1: {type: S1, save: true}

classes:
  C0:
    role: simulated
    baseline: sent
    priority: 1
    fields:
      f0: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: linear, code: 32, replicate: false, save: false}
      f1: {type: angle, bits: 11, default: 0, predict: linear, code: 3, when: skip_owner, notify: true, save: false}
      f2: {type: string, max: 17, default: "", notify: true, save: false}
  C1:
    role: autonomous
    baseline: acked
    priority: 1
    fields:
      f3: {type: vec3, bits: 32, default: [0, 0, 0], predict: delta, code: 0, when: skip_owner, notify: true, save: false}
      f4: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.25, default: [0, 10, -10], predict: linear, code: auto, save: false}
      f5: {type: array, of: {type: E0, default: v0}, length: 2, notify: true, save: false}
      f6: {type: E2, default: v0, save: false}
    calls:
      K0:
        to: all
        reliable: false
        args:
          m0: {type: map, key: {type: int, range: [-3, 9], default: 0}, of: {type: class, of: C1, default: null}, max: 3, default: {}}
      K1:
        to: server
        reliable: true
      K2:
        to: server
        reliable: false
