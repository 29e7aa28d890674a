# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "65a69235f6a8eef3"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.01, default: [0, 10, -10], save: true}
      m1: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.25, default: [0, 10, -10], save: true}
      m2: {type: rotator, bits: 11, default: [0, 0, 0], save: true}
      m3: {type: normal, bits: 24, default: [0, 0, 1], save: true}
      m4: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.3, default: [0, 10, -10], save: true}
      m5: {type: int, default: 0, save: true}
      m6: {type: int, default: 0, save: true}
      m7: {type: float, bits: 64, default: 0, save: true}
      m8: {type: int, default: 0, save: true}
      m9: {type: vec3, precision: 0.000001, default: [0, 0, 0], save: true}
      m10: {type: angle, bits: 11, default: 0, save: true}
      m11: {type: normal, bits: 2, default: [0, 0, 1], save: true}
      m12: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, save: true}
      m13: {type: float, range: [-65, 1935], precision: 1, default: 0, save: true}
      m14: {type: int, default: 0, save: true}
      m15: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, save: true}
      m16: {type: int, default: 0, save: true}
      m17: {type: int, range: [-105, -104], default: -104, save: true}
  S1:
    fields:
      m0: {type: string, max: 255, default: hello, save: true}
      m1: {type: oneof, of: [S0], default: null, save: true}
      m2: {type: int, range: [-132, -32], default: -32, predict: none, save: true}
  S2:
    fields:
      m0: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.000001, default: [0, 10, -10], save: true}
      m1: {type: int, range: [-146, 69854], default: 0, predict: linear, code: 0, save: true}
      m2: {type: int, range: [-38, -37], default: -37, predict: linear, code: 32, save: true}
  S3:
    fields:
      m0: {type: class, of: C1, default: null, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: ref, default: null, if: "count % 2 == 0", save: true}

classes:
  C0:
    role: autonomous
    baseline: acked
    priority: 1
    fields:
      f0: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: delta, code: 3, save: false}
    calls:
      K0:
        to: server
        reliable: true
        args:
          m0: {type: array, of: {type: string, max: 255, default: hello}, max: 3, default: []}
          m1: {type: oneof, of: [S0], default: null}
      K1:
        to: server
        reliable: true
        args:
          m0: {type: array, of: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: linear, code: 3}, max: 6, default: []}
  C1:
    role: autonomous
    baseline: acked
    priority: 1
    fields:
      f1: {type: int, range: [24, 1099511627800], default: 24, predict: linear, code: 0, when: owner_only, save: false}
      f2: {type: array, of: {type: string, max: 14, default: ""}, max: 8, default: [], when: initial_only, save: false}
      f3: {type: string, max: 16, default: "", when: skip_owner, notify: true, save: false}
      f4: {type: flags, of: E1, default: [], when: skip_owner, notify: true, save: false}
    calls:
      K2:
        to: all
        reliable: false
      K3:
        to: server
        reliable: true
        args:
          m0: {type: float, range: [13, 13.5], precision: 0.01, default: 13, predict: linear}
      K4:
        to: client
        reliable: true
        args:
          m0: {type: S3, predict: linear}
