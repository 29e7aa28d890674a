# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "b64a62d48f736633"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: quat, bits: 2, default: [0, 0, 0, 1], code: 3, save: true}
  S1:
    fields:
      m0: {type: array, of: {type: angle, bits: 32, default: 0, predict: linear, code: 32}, length: 7, save: true}
      m1: {type: bool, default: false, save: true}
  S2:
    fields:
      m0: {type: quat, bits: 24, default: [0, 0, 0, 1], save: true}
      m1: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.000001, default: [0, 10, -10], save: true}
      m2: {type: vec3, bits: 64, default: [0, 0, 0], save: true}
      m3: {type: int, default: 0, save: true}
      m4: {type: vec2, bits: 64, default: [0, 0], save: true}
      m5: {type: vec2, bits: 32, default: [0, 0], save: true}
      m6: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.01, default: [0, 10, -10], save: true}
      m7: {type: quat, bits: 10, default: [0, 0, 0, 1], save: true}
      m8: {type: rotator, bits: 8, default: [0, 0, 0], save: true}
      m9: {type: quat, bits: 10, default: [0, 0, 0, 1], save: true}
      m10: {type: quat, bits: 5, default: [0, 0, 0, 1], save: true}
      m11: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, save: true}
      m12: {type: vec2, precision: 0.3, default: [0, 0], save: true}
      m13: {type: vec3, precision: 5, default: [0, 0, 0], save: true}
      m14: {type: int, range: [-43, 69957], default: 0, save: true}
      m15: {type: int, default: 0, save: true}
      m16: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 1, default: [0, 10, -10], save: true}
      m17: {type: vec3, range: [-41, -31], precision: 0.01, default: [-31, -31, -31], save: true}
  S3:
    fields:
      m0: {type: array, of: {type: normal, bits: 11, default: [0, 0, 1], predict: linear}, max: 1, default: [], save: true}

classes:
  C0:
    role: autonomous
    baseline: sent
    priority: 1
    fields:
      f0: {type: int, default: 0, predict: linear, code: 32, save: false}
  C1:
    role: simulated
    baseline: sent
    rate: 10
    priority: 1
    fields:
      f1: {type: array, of: {type: vec3, range: [-142, 1858], precision: 5, default: [0, 0, 0]}, length: 2, notify: true, save: false}
      f2: {type: rotator, bits: 8, default: [0, 0, 0], predict: linear, code: auto, when: initial_only, save: false}
      f3: {type: map, key: {type: int, range: [-3, 9], default: 0}, of: {type: float, precision: 5, default: 0, code: 32}, max: 5, default: {}, replicate: false, save: false}
      f4: {type: flags, of: E1, default: [], save: false}
    calls:
      K0:
        to: client
        reliable: true
        args:
          m0: {type: oneof, of: [S0, S1, S2, S3], default: null}
      K1:
        to: all
        reliable: false
      K2:
        to: client
        reliable: true
        args:
          m0: {type: string, max: 14, default: ""}
