# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "df7c886a72c91f87"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: quat, bits: 10, default: [0, 0, 0, 1], predict: none, code: 3, save: true}
      m1: {type: quat, bits: 10, default: [0, 0, 0, 1], predict: linear, save: true}
      m2: {type: array, of: {type: angle, bits: 8, default: 0, predict: none}, max: 5, default: [], save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: int, range: [-121, -21], default: -21, predict: linear, code: 32, if: "n > 3 && !on", save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: ref, default: null, if: "count % 2 == 0", save: true}
  S1:
    fields:
      m0: {type: map, key: {type: int, range: [-3, 9], default: 0}, of: {type: vec2, bits: 16, default: [0, 0], predict: linear}, max: 7, default: {}, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
  S2:
    fields:
      m0: {type: int, range: [0, 1000], default: 77, predict: linear, code: 3, save: true}
  S3:
    fields:
      m0: {type: int, default: 0, code: 0, save: true}
      m1: {type: array, of: {type: vec3, bits: 32, default: [0, 0, 0], predict: linear}, max: 1, default: [], save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: int, range: [0, 1000], default: 77, predict: linear, code: 3, if: "n > 3 && !on", save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: class, of: C0, default: null, if: "twice > 2", save: true}

classes:
  C0:
    role: autonomous
    baseline: acked
    priority: 1
    fields:
      f0: {type: normal, bits: 2, default: [0, 0, 1], predict: linear, code: 0, save: false}
    calls:
      K0:
        to: server
        reliable: true
        args:
          m0: {type: int, default: 0, code: 3}
      K1:
        to: all
        reliable: true
      K2:
        to: server
        reliable: true
        args:
          m0: {type: array, of: {type: quat, bits: 2, default: [0, 0, 0, 1]}, max: 8, default: []}
  C1:
    extends: C0
    role: autonomous
    baseline: acked
    priority: 1
    fields:
      f1: {type: vec2, range: [-108, -107.5], precision: 0.3, default: [-107.5, -107.5], predict: delta, code: 32, save: false}
      f2: {type: int, range: [0, 1000], default: 77, predict: linear, code: auto, save: false}
      f3: {type: array, of: {type: S3, predict: linear, code: 32}, max: 6, default: [], save: false}
      f4: {type: array, of: {type: class, default: null}, max: 3, default: [], replicate: false, save: false}
      f5: {type: map, key: {type: string, max: 4, default: ""}, of: {type: rotator, bits: 32, default: [0, 0, 0], predict: linear, code: 3}, max: 3, default: {}, when: owner_only, save: false}
      f6: {type: S1, code: 0, when: skip_owner, notify: true, save: false}
    calls:
      K3:
        to: client
        reliable: false
        args:
          m0: {type: int, range: [0, 1000], default: 77, predict: linear}
          m1: {type: map, key: {type: string, max: 4, default: ""}, of: {type: flags, of: E0, default: []}, max: 1, default: {}}
      K4:
        to: server
        reliable: true
        args:
          m0: {type: class, of: C0, default: null}
      K5:
        to: all
        reliable: true
        args:
          m0: {type: array, of: {type: class, default: null}, length: 8}
          m1: {type: bool, default: true}
