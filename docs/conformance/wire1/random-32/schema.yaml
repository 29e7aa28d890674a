# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "745769f83e6eae54"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: array, of: {type: class, default: null}, max: 7, default: [], save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: int, range: [0, 1000], default: 77, predict: none, code: 3, if: "count % 2 == 0", save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: bool, default: false, if: "twice > 2", save: true}
  S1:
    fields:
      m0: {type: normal, bits: 11, default: [0, 0, 1], predict: none, code: 32, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: rotator, bits: 2, default: [0, 0, 0], code: 32, if: "twice > 2", save: true}
      early: {type: float, range: [-142, 1858], precision: 0.000001, default: 0, predict: linear, code: 32, if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}
  S2:
    fields:
      m0: {type: int, range: [0, 1000], default: 77, predict: none, save: true}
      m1: {type: S1, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: ref, default: null, if: "n > 3 && !on", save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: vec2, bits: 16, default: [0, 0], predict: linear, code: 3, if: "count % 2 == 0", save: true}
  S3:
    fields:
      m0: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 1, default: [0, 10, -10], code: 3, save: true}
      m1: {type: S1, code: 0, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: vec2, precision: 5, default: [0, 0], code: 0, if: "n > 3 && !on", save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: bool, default: true, if: "at > 1", save: true}
      early: {type: int, range: [0, 1000], default: 77, if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}

classes:
  C0:
    role: autonomous
    baseline: sent
    priority: 1
    fields:
      f0: {type: E2, default: v0, when: owner_only, save: false}
      f1: {type: class, default: null, save: false}
      f2: {type: int, range: [25, 1099511627801], default: 25, predict: linear, code: 32, save: false}
      f3: {type: map, key: {type: int, range: [-3, 9], default: 0}, of: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 1, default: [0, 10, -10], code: 0}, max: 1, default: {}, when: skip_owner, notify: true, save: false}
      f4: {type: class, of: C0, default: null, save: false}
      f5: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.01, default: [0, 10, -10], predict: delta, code: auto, when: skip_owner, notify: true, save: false}
      f6: {type: map, key: {type: E2, default: v0}, of: {type: array, of: {type: vec2, precision: 0.01, default: [0, 0], code: 0}, length: 3}, max: 1, default: {}, save: false}
