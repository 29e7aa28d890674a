# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "55185d588cc53467"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: float, bits: 64, default: 0, code: 3, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: flags, of: E1, default: [], if: "n > 3 && !on", save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: linear, code: 0, if: "at > 1", save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: int, range: [0, 1000], default: 77, predict: linear, if: "twice > 2", save: true}
      early: {type: string, max: 20, default: "", if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}
  S1:
    fields:
      m0: {type: vec3, range: [-19, 1981], precision: 0.3, default: [0, 0, 0], predict: linear, save: true}
      m1: {type: bytes, max: 7, default: "", save: true}
  S2:
    fields:
      m0: {type: vec2, bits: 32, default: [0, 0], predict: linear, code: 32, save: true}
  S3:
    fields:
      m0: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.01, default: [0, 10, -10], save: true}
      m1: {type: int, range: [0, 1000], default: 77, save: true}
      m2: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 5, default: [0, 10, -10], save: true}
      m3: {type: normal, bits: 2, default: [0, 0, 1], save: true}
      m4: {type: vec3, precision: 5, default: [0, 0, 0], save: true}
      m5: {type: vec3, range: [32, 32.5], precision: 1, default: [32, 32, 32], save: true}
      m6: {type: vec3, precision: 5, default: [0, 0, 0], save: true}
      m7: {type: int, range: [0, 1000], default: 77, save: true}
      m8: {type: int, range: [0, 1000], default: 77, save: true}
      m9: {type: angle, bits: 8, default: 0, save: true}
      m10: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, save: true}
      m11: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, save: true}
      m12: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, save: true}
      m13: {type: float, precision: 0.3, default: 0, save: true}
      m14: {type: float, bits: 16, default: 0, save: true}
      m15: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, save: true}
      m16: {type: vec2, precision: 5, default: [0, 0], save: true}
      m17: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, save: true}

classes:
  C0:
    role: simulated
    baseline: acked
    rate: 10
    priority: 1
    fields:
      f0: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 1, default: [0, 10, -10], predict: none, code: 0, when: skip_owner, notify: true, save: false}
      f1: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: linear, code: 0, save: false}
      f2: {type: int, range: [-98, -98], default: -98, predict: delta, code: 32, when: skip_owner, notify: true, save: false}
      f3: {type: array, of: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.3, default: [0, 10, -10], predict: linear}, length: 3, save: false}
      f4: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: none, code: 32, when: skip_owner, notify: true, save: false}
      f5: {type: map, key: {type: E2, default: v0}, of: {type: float, precision: 0.25, default: 0, code: 3}, max: 1, default: {}, save: false}
      f6: {type: ref, default: null, save: false}
      f7: {type: vec3, range: [1, 11], precision: 0.01, default: [1, 1, 1], predict: none, code: auto, when: owner_only, save: false}
