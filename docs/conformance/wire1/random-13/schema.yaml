# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "dc6f13abe2a090ea"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: array, of: {type: flags, of: E1, default: []}, max: 6, default: [], save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: E0, default: v0, if: "at > 1", save: true}
      early: {type: bool, default: true, if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}
  S1:
    fields:
      m0: {type: array, of: {type: ref, default: null}, length: 3, save: true}
      m1: {type: oneof, of: [S0], default: null, save: true}
      m2: {type: vec2, bits: 32, default: [0, 0], predict: linear, code: 32, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: int, range: [-136, -135], default: -135, predict: none, if: "at > 1", save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: bool, default: true, if: "twice > 2", save: true}
  S2:
    fields:
      m0: {type: S1, code: 32, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: vec3, bits: 32, default: [0, 0, 0], if: "n > 3 && !on", save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: int, range: [-121, -120], default: -120, predict: linear, code: 0, if: "twice > 2", save: true}
  S3:
    fields:
      m0: {type: quat, bits: 10, default: [0, 0, 0, 1], predict: linear, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: quat, bits: 2, default: [0, 0, 0, 1], predict: linear, if: "n > 3 && !on", save: true}

classes:
  C0:
    role: simulated
    baseline: sent
    priority: 1
    fields:
      f0: {type: string, max: 255, default: hello, when: owner_only, save: false}
      f1: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: delta, code: 3, replicate: false, save: false}
      f2: {type: array, of: {type: quat, bits: 5, default: [0, 0, 0, 1], predict: none}, length: 2, notify: true, save: false}
    calls:
      K0:
        to: all
        reliable: false
      K1:
        to: all
        reliable: false
        args:
          m0: {type: class, default: null}
      K2:
        to: server
        reliable: false
  C1:
    extends: C0
    role: simulated
    baseline: sent
    priority: 1
    fields:
      f3: {type: S1, predict: linear, notify: true, save: false}
      f4: {type: quat, bits: 24, default: [0, 0, 0, 1], predict: none, code: auto, notify: true, save: false}
      f5: {type: array, of: {type: array, of: {type: vec2, precision: 0.25, default: [0, 0], code: 0}, max: 5, default: []}, max: 2, default: [], save: false}
      f6: {type: S1, predict: none, replicate: false, save: false}
