# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "30e01baae5f0e29f"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: normal, bits: 24, default: [0, 0, 1], predict: none, save: true}
      m1: {type: int, range: [44, 299], default: 44, predict: linear, save: true}
      m2: {type: normal, bits: 2, default: [0, 0, 1], predict: linear, code: 32, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, if: "count % 2 == 0", save: true}
      early: {type: bool, default: true, if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}
  S1:
    fields:
      m0: {type: class, default: null, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      early: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.3, default: [0, 10, -10], predict: linear, if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}
  S2:
    fields:
      m0: {type: class, default: null, save: true}
      m1: {type: normal, bits: 11, default: [0, 0, 1], save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: bytes, max: 11, default: "", if: "count % 2 == 0", save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: vec3, bits: 64, default: [0, 0, 0], predict: none, code: 32, if: "at > 1", save: true}
  S3:
    fields:
      m0: {type: int, range: [-81, 69919], default: 0, predict: none, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 5, default: [0, 10, -10], if: "count % 2 == 0", save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: float, bits: 32, default: 0, predict: linear, code: 3, if: "at > 1", save: true}
      early: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: linear, code: 3, if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}

classes:
  C0:
    role: autonomous
    baseline: sent
    priority: 1
    fields:
      f0: {type: bool, default: false, when: initial_only, save: false}
      f1: {type: array, of: {type: oneof, of: [S0, S1, S2], default: null}, max: 5, default: [], save: false}
      f2: {type: S3, predict: none, code: 0, save: false}
  C1:
    role: autonomous
    baseline: acked
    priority: 1
    fields:
      f3: {type: class, default: null, save: false}
  C2:
    role: simulated
    baseline: sent
    rate: 10
    priority: 1
    fields:
      f4: {type: vec2, precision: 0.25, default: [0, 0], predict: delta, code: 32, save: false}
      f5: {type: S1, predict: linear, when: owner_only, save: false}
    calls:
      K0:
        to: all
        reliable: false
