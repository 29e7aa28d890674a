# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "1c8fb2e4311a9ed8"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: array, of: {type: int, range: [0, 1000], default: 77, predict: linear}, max: 8, default: [], save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: float, bits: 16, default: 0, predict: linear, if: "count % 2 == 0", save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: vec3, bits: 64, default: [0, 0, 0], code: 32, if: "at > 1", save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: class, of: C0, default: null, if: "twice > 2", save: true}
  S1:
    fields:
      m0: {type: array, of: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.000001, default: [0, 10, -10], predict: linear}, length: 3, save: true}
      m1: {type: flags, of: E0, default: [], save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: int, range: [41, 297], default: 41, if: "at > 1", save: true}
  S2:
    fields:
      m0: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.25, default: [0, 10, -10], predict: linear, save: true}
      m1: {type: oneof, of: [S0, S1], default: null, save: true}
      m2: {type: array, of: {type: angle, bits: 11, default: 0, predict: none, code: 0}, length: 9, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: bytes, max: 19, default: "", if: "count % 2 == 0", save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: quat, bits: 2, default: [0, 0, 0, 1], predict: linear, code: 0, if: "at > 1", save: true}
      early: {type: class, of: C1, default: null, if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}
  S3:
    fields:
      m0: {type: string, max: 5, default: "", save: true}
      m1: {type: flags, of: E1, default: [], save: true}
      m2: {type: float, bits: 32, default: 0, predict: linear, save: true}

classes:
  C0:
    role: autonomous
    baseline: acked
    priority: 1
    fields:
      f0: {type: vec2, bits: 64, default: [0, 0], predict: linear, code: auto, save: false}
    calls:
      K0:
        to: server
        reliable: true
        args:
          m0: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 5, default: [0, 10, -10]}
          m1: {type: S0}
  C1:
    extends: C0
    role: autonomous
    baseline: acked
    rate: 10
    priority: 1
    fields:
      f1: {type: S0, code: 3, notify: true, save: false}
      f2: {type: string, max: 3, default: "", when: skip_owner, notify: true, save: false}
      f3: {type: int, default: 0, predict: delta, code: 0, save: false}
      f4: {type: S2, predict: linear, save: false}
      f5: {type: int, default: 0, predict: delta, code: auto, save: false}
      f6: {type: quat, bits: 2, default: [0, 0, 0, 1], predict: linear, code: 32, replicate: false, save: false}
