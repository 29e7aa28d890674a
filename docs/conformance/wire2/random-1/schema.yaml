# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "bd8057dc0752e727"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: vec2, precision: 0.25, default: [0, 0], predict: linear, code: 32, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: angle, bits: 1, default: 0, if: "n > 3 && !on", save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: flags, of: E3, default: [], if: "at > 1", save: true}
      early: {type: int, range: [-101, 154], default: 0, code: 0, if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}
  S1:
    fields:
      m0: {type: vec3, bits: 64, default: [0, 0, 0], predict: linear, code: 32, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: quat, bits: 2, default: [0, 0, 0, 1], if: "n > 3 && !on", save: true}
  S2:
    fields:
      m0: {type: normal, bits: 5, default: [0, 0, 1], predict: none, save: true}
      m1: {type: oneof, of: [S0], default: null, save: true}
      m2: {type: array, of: {type: angle, bits: 32, default: 0, predict: linear}, length: 2, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: int, range: [0, 1000], default: 77, predict: linear, code: 0, if: "count % 2 == 0", save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: int, range: [0, 1000], default: 77, predict: none, if: "at > 1", save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: int, default: 0, if: "twice > 2", save: true}
      early: {type: float, bits: 64, default: 0, predict: none, if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}
  S3:
    fields:
      m0: {type: oneof, of: [S0, S1], default: null, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: int, default: 0, predict: linear, if: "at > 1", save: true}

classes:
  C0:
    role: simulated
    baseline: sent
    rate: 10
    priority: 1
    fields:
      f0: {type: array, of: {type: S1}, max: 3, default: [], save: false}
      f1: {type: array, of: {type: quat, bits: 24, default: [0, 0, 0, 1], predict: linear}, max: 9, default: [], when: owner_only, save: false}
  C1:
    extends: C0
    role: autonomous
    baseline: sent
    priority: 1
    fields:
      f2: {type: array, of: {type: vec3, bits: 16, default: [0, 0, 0], predict: linear, code: 3}, max: 3, default: [], when: owner_only, save: false}
      f3: {type: oneof, of: [S0, S1], default: null, save: false}
      f4: {type: quat, bits: 2, default: [0, 0, 0, 1], predict: delta, code: 3, notify: true, save: false}
      f5: {type: map, key: {type: E2, default: v0}, of: {type: int, default: 0, predict: none, code: 32}, max: 4, default: {}, notify: true, save: false}
      f6: {type: bool, default: false, save: false}
      f7: {type: quat, bits: 5, default: [0, 0, 0, 1], predict: delta, code: 32, save: false}
    calls:
      K0:
        to: server
        reliable: false
        args:
          m0: {type: quat, bits: 24, default: [0, 0, 0, 1], predict: none}
      K1:
        to: all
        reliable: false
  C2:
    role: autonomous
    baseline: acked
    priority: 1
    fields:
      f8: {type: array, of: {type: quat, bits: 2, default: [0, 0, 0, 1], predict: none, code: 3}, max: 4, default: [], notify: true, save: false}
      f9: {type: int, default: 0, predict: none, code: auto, notify: true, save: false}
      f10: {type: map, key: {type: E2, default: v0}, of: {type: map, key: {type: int, range: [-3, 9], default: 0}, of: {type: float, precision: 0.25, default: 0, predict: none, code: 3}, max: 5, default: {}}, max: 3, default: {}, notify: true, save: false}
      f11: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: delta, code: 32, save: false}
    calls:
      K2:
        to: client
        reliable: true
      K3:
        to: server
        reliable: true
        args:
          m0: {type: map, key: {type: int, default: 0}, of: {type: string, max: 15, default: ""}, max: 5, default: {}}
      K4:
        to: client
        reliable: false
        args:
          m0: {type: vec3, bits: 16, default: [0, 0, 0], code: 3}
          m1: {type: int, default: 0, code: 0}
