# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "6788980a850a97b0"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: vec3, bits: 16, default: [0, 0, 0], predict: none, code: 3, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      early: {type: int, range: [0, 1000], default: 77, if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}
  S1:
    fields:
      m0: {type: class, of: C2, default: null, save: true}
  S2:
    fields:
      m0: {type: oneof, of: [S0, S1], default: null, save: true}
      m1: {type: S0, predict: none, code: 3, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: rotator, bits: 32, default: [0, 0, 0], code: 3, if: "n > 3 && !on", save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: vec2, bits: 32, default: [0, 0], predict: linear, if: "count % 2 == 0", save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: normal, bits: 2, default: [0, 0, 1], predict: linear, if: "at > 1", save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: float, range: [-97, -87], precision: 0.3, default: -87, predict: none, if: "twice > 2", save: true}
  S3:
    fields:
      m0: {type: array, of: {type: rotator, bits: 1, default: [0, 0, 0], predict: linear}, length: 4, save: true}
      m1: {type: S1, save: true}
      m2: {type: vec3, precision: 0.3, default: [0, 0, 0], predict: linear, save: true}

classes:
  C0:
    role: autonomous
    baseline: acked
    priority: 1
    fields:
      f0: {type: vec3, precision: 5, default: [0, 0, 0], predict: linear, code: auto, when: owner_only, save: false}
      f1: {type: flags, of: E0, default: [], save: false}
      f2: {type: int, default: 0, predict: none, code: auto, when: initial_only, save: false}
      f3: {type: ref, default: null, save: false}
  C1:
    extends: C0
    role: autonomous
    baseline: sent
    priority: 1
    fields:
      f4: {type: float, range: [34, 34.5], precision: 0.25, default: 34, predict: linear, code: auto, when: owner_only, save: false}
      f5: {type: oneof, of: [S0, S1, S2, S3], default: null, save: false}
      f6: {type: array, of: {type: quat, bits: 2, default: [0, 0, 0, 1], predict: linear}, max: 2, default: [], when: skip_owner, notify: true, save: false}
    calls:
      K0:
        to: server
        reliable: true
        args:
          m0: {type: float, precision: 0.25, default: 0, predict: none}
          m1: {type: int, range: [0, 1000], default: 77}
      K1:
        to: server
        reliable: false
        args:
          m0: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: linear, code: 3}
          m1: {type: float, range: [0, 10], precision: 0.25, default: 0, predict: none, code: 3}
  C2:
    role: autonomous
    baseline: acked
    priority: 1
    fields:
      f7: {type: E3, default: v0, save: false}
      f8: {type: array, of: {type: array, of: {type: int, default: 0, code: 0}, max: 7, default: []}, length: 3, when: initial_only, save: false}
      f9: {type: S1, replicate: false, save: false}
      f10: {type: oneof, of: [S0], default: null, when: skip_owner, notify: true, save: false}
