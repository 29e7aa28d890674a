# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "66517595f0b36743"
name: every type
tick_rate: 30
version: 2
oldest_version: 1

enums:
  Team: [red, blue, green]

structs:
  Shot:
    fields:
      hit: {type: bool, default: false, save: true}
      power: {type: int, range: [0, 9], default: 0, if: hit, else: 1, save: true}
  Heal:
    fields:
      amount: {type: int, range: [0, 100], default: 0, save: true}

classes:
  Thing:
    role: autonomous
    baseline: acked
    priority: 1
    fields:
      flag: {type: bool, default: false, save: true}
      count: {type: int, range: [-5, 1000], default: 0, predict: delta, code: auto, notify: true, save: true}
      total: {type: int, default: 0, predict: delta, code: auto, save: true}
      speed: {type: float, range: [-40, 40], precision: 0.01, default: 0, predict: delta, code: auto, smooth: true, save: true}
      half: {type: float, bits: 16, default: 0, predict: delta, code: auto, save: true}
      single: {type: float, bits: 32, default: 0, predict: delta, code: auto, save: true}
      double: {type: float, bits: 64, default: 0, predict: delta, code: auto, save: true}
      spot: {type: vec2, precision: 0.5, default: [0, 0], predict: delta, code: auto, save: true}
      place: {type: vec3, range: [-512, 512], precision: 0.01, default: [0, 0, 0], predict: linear, code: auto, save: true}
      heading: {type: angle, bits: 10, default: 0, predict: delta, code: auto, save: true}
      look: {type: rotator, bits: 8, default: [0, 0, 0], predict: delta, code: auto, save: true}
      up: {type: normal, bits: 11, default: [0, 0, 1], predict: delta, code: auto, save: true}
      turn: {type: quat, bits: 10, default: [0, 0, 0, 1], predict: delta, code: auto, save: true}
      team: {type: Team, default: red, save: true}
      allies: {type: flags, of: Team, default: [], save: true}
      title: {type: string, max: 16, default: "", save: true}
      avatar: {type: bytes, max: 8, default: "", save: true}
      trail: {type: array, of: {type: int, range: [0, 999], default: 0}, max: 4, default: [], save: true}
      slots: {type: array, of: {type: Team, default: red}, length: 2, save: true}
      scores: {type: map, key: {type: string, max: 4, default: ""}, of: {type: int, range: [0, 999], default: 0}, max: 3, default: {}, save: true}
      shot: {type: Shot, save: true}
      act: {type: oneof, of: [Shot, Heal], default: null, save: true}
      target: {type: ref, default: null, save: true}
      sort: {type: class, default: null, save: true}
      curve: {type: custom, serializer: curve, version: 1, like: {type: vec2, bits: 16, default: [0, 0]}, save: true}
    calls:
      Echo:
        to: server
        reliable: true
        args:
          flag: {type: bool, default: false}
          count: {type: int, range: [-5, 1000], default: 0}
          total: {type: int, default: 0}
          speed: {type: float, range: [-40, 40], precision: 0.01, default: 0}
          half: {type: float, bits: 16, default: 0}
          single: {type: float, bits: 32, default: 0}
          double: {type: float, bits: 64, default: 0}
          spot: {type: vec2, precision: 0.5, default: [0, 0]}
          place: {type: vec3, range: [-512, 512], precision: 0.01, default: [0, 0, 0]}
          heading: {type: angle, bits: 10, default: 0}
          look: {type: rotator, bits: 8, default: [0, 0, 0]}
          up: {type: normal, bits: 11, default: [0, 0, 1]}
          turn: {type: quat, bits: 10, default: [0, 0, 0, 1]}
          team: {type: Team, default: red}
          allies: {type: flags, of: Team, default: []}
          title: {type: string, max: 16, default: ""}
          avatar: {type: bytes, max: 8, default: ""}
          trail: {type: array, of: {type: int, range: [0, 999], default: 0}, max: 4, default: []}
          slots: {type: array, of: {type: Team, default: red}, length: 2}
          scores: {type: map, key: {type: string, max: 4, default: ""}, of: {type: int, range: [0, 999], default: 0}, max: 3, default: {}}
          shot: {type: Shot}
          act: {type: oneof, of: [Shot, Heal], default: null}
          target: {type: ref, default: null}
          sort: {type: class, default: null}
          curve: {type: custom, serializer: curve, version: 1, like: {type: vec2, bits: 16, default: [0, 0]}}
      Whisper:
        to: server
        reliable: false
        args:
          flag: {type: bool, default: false}
          count: {type: int, range: [-5, 1000], default: 0}
          total: {type: int, default: 0}
          speed: {type: float, range: [-40, 40], precision: 0.01, default: 0}
          half: {type: float, bits: 16, default: 0}
          single: {type: float, bits: 32, default: 0}
          double: {type: float, bits: 64, default: 0}
          spot: {type: vec2, precision: 0.5, default: [0, 0]}
          place: {type: vec3, range: [-512, 512], precision: 0.01, default: [0, 0, 0]}
          heading: {type: angle, bits: 10, default: 0}
          look: {type: rotator, bits: 8, default: [0, 0, 0]}
          up: {type: normal, bits: 11, default: [0, 0, 1]}
          turn: {type: quat, bits: 10, default: [0, 0, 0, 1]}
          team: {type: Team, default: red}
          allies: {type: flags, of: Team, default: []}
          title: {type: string, max: 16, default: ""}
          avatar: {type: bytes, max: 8, default: ""}
          trail: {type: array, of: {type: int, range: [0, 999], default: 0}, max: 4, default: []}
          slots: {type: array, of: {type: Team, default: red}, length: 2}
          scores: {type: map, key: {type: string, max: 4, default: ""}, of: {type: int, range: [0, 999], default: 0}, max: 3, default: {}}
          shot: {type: Shot}
          act: {type: oneof, of: [Shot, Heal], default: null}
          target: {type: ref, default: null}
          sort: {type: class, default: null}
          curve: {type: custom, serializer: curve, version: 1, like: {type: vec2, bits: 16, default: [0, 0]}}
      Shout:
        to: all
        reliable: true
        args:
          flag: {type: bool, default: false}
          count: {type: int, range: [-5, 1000], default: 0}
          total: {type: int, default: 0}
          speed: {type: float, range: [-40, 40], precision: 0.01, default: 0}
          half: {type: float, bits: 16, default: 0}
          single: {type: float, bits: 32, default: 0}
          double: {type: float, bits: 64, default: 0}
          spot: {type: vec2, precision: 0.5, default: [0, 0]}
          place: {type: vec3, range: [-512, 512], precision: 0.01, default: [0, 0, 0]}
          heading: {type: angle, bits: 10, default: 0}
          look: {type: rotator, bits: 8, default: [0, 0, 0]}
          up: {type: normal, bits: 11, default: [0, 0, 1]}
          turn: {type: quat, bits: 10, default: [0, 0, 0, 1]}
          team: {type: Team, default: red}
          allies: {type: flags, of: Team, default: []}
          title: {type: string, max: 16, default: ""}
          avatar: {type: bytes, max: 8, default: ""}
          trail: {type: array, of: {type: int, range: [0, 999], default: 0}, max: 4, default: []}
          slots: {type: array, of: {type: Team, default: red}, length: 2}
          scores: {type: map, key: {type: string, max: 4, default: ""}, of: {type: int, range: [0, 999], default: 0}, max: 3, default: {}}
          shot: {type: Shot}
          act: {type: oneof, of: [Shot, Heal], default: null}
          target: {type: ref, default: null}
          sort: {type: class, default: null}
          curve: {type: custom, serializer: curve, version: 1, like: {type: vec2, bits: 16, default: [0, 0]}}

fitted:
  Thing.count: "8n8WCX2kGVkiwTyPuM+IraIZYZ6e4mrakeVy/y9I6M8xzIVWQ2U1g6mqmieYuh/hxhzOE6pZqngVJWVGh5hbo2pRVmKHCZhCmI+GhqjGMFUzsQxT94+hnDIux3Qf0QwNDR2m8q5mperuUaZN2VRF2SHA4qgmnolZhR3ix2AxCZTfgoQeYShHdRsOzcwM4Z3uqlqlLs8x3YVEREQ0Q5eqeVWoy2P+/6cg5hkimqIpOzRDtLrUFQ=="
  Thing.total: "8v+HjfxPM0M7tMMrvLw6wyrEvNNdLd1dtTzFXV4lVFRFRE1VS5vEZebFXdTLsTRd3sU8vDzMs1S8NMTTvMvLtDxdZs5Nbv//UR/3tJoqmyqz1G13Z141XWZ3d3d3d29evdPl/nfm1UJdVcvTbd5NOtXF3dXRZebVUkXF3VVT1cvT5f4Yd4z/HIC7OIhnU1VCUnY3dsZ8VGRjcXSYmpa6y8zMzMzMzMzMzMzMzMzMzMzMzLualrrMzMzMvJqWugsAAEMGMWNZ0dCIFaYuMzMzMzMzMzMzMzPzqqal6jIzMzMzMzMzM69qWqouMzMzMzMzM/OqpqXqMjMzMzOvJlph6q5qWqouAFid3UQyG6EZMkQFAADjEswzRodYqbvMzMzMzMzMzMzMzMzMzMzMzMzMzKuJVViou/8/dsZ8NDNDU4aYeHSYyszMzMzMzMzMzMzMzMzMzMzMzMzMvJpYmKrMu5qWuvsxeQwR5T8qIbF6UnKGlokVWIUP6p4ZGiJCszzd3Vvm7u7u7nZv5r1lbnd3d/dm3tvdvWVmXjVVTTtd5tW00912d3fv7u7u7u7u7u7uZt5b5m73Zt5b5h4ippuIiGimKnV39dJSl7u7u7u7u5tXT5e5u7u7mVdPl7m7mVdPV0+XuXk3LfUyzzJP9XSZu7uZV0+XububefV0mQEAwLBR7jNEMzSHy93ezYvL3e7u7t7Ni6iKy93u7t7Ni7uLy93u7u7Ou2mou4uKy8y8qHqJuovLvHq6zM2Lirurh7qKisvdgOGE3IlmiIjM3Z1Xk6gul9vd3d15FU+X293d3d27Gbfb3d29e3FXTxXvdLnd3d27F3f1dBe3293dmxf1lJlXD3G53b159XS5AQAAAGBMa3drt3aJdnd3E6/oMHV3d3d3d3d3d3d3d3d3d3d3d3d3d3d3d3d3VRHLwhBTEwtTFQAwipSZSZSZmZmZmZmZmZmZmZmZmZmZmZmpqqqqqqqqqqqqqqqqqqqqqppoRiJkhkcBRPWj/FH+ETLpyRkQoEIDuc8QVRERGZVhLrt3d3cz62la6nJ3u7u7u7u7u7s3894yt7u7uzfz3jJ3M+8tc7u7u7s78+rpMrvzalpqmi7zeI+qah3R2GGqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqmbizd2did2h"
  Thing.speed: "8n9H/3w00J9LumVWETMNy8wwl3k1zcyGUpf/N/TPQwP9uaZ7CsvqrmqIaFB1V7MyLyl1+VON8l/QQI9RKBV1DxoRVRXRUB3qdm+iURWm7lS1O7u7u7urmpWpu5uJJxaHmT4KArNE+W9ooIf+eYQFvlzlXoVFM0Q0Q3apy7yKd4q4yz3XuJMlFRVRDQ2VpW4zr17i6S4DAAAAAMBEsVuEZXOHV3SYururiUeHqaf/vz3MNURERTNUdpi6Ag=="
  Thing.half: "qpmZmZmZmfvzf4VQYJ2wuqe7u7u7u7u7u5uZuZtX8SjkMPf/56Nu5kXUZdZLpDIhMqqqQzO0IdTlryj/I3DlI2JWRStMNDQ8MiIiIqqiu6orTN35SlVVVVVVVVV1VxOPSuwQEc/CDvGPCZy+0h1zd3d3dzevJsoJIlYhDmaioOrON8XczauJhZl4RERFRGZFV3dEl7ofYyCgsI8w4aSjzMzMzMzMRLwxG7szOryzkim7nM+MV/MuEcuqqKhmhojOUlfTzFKXAQDmG3J3717NM7OyKiIiIiqysro8XeYRPwYS5Y+IEXvqUSzKQ7ZplqqJZXVUNEM1VFWXuvMJ6dFhqqqqqmomHhndHZ0RWY0d4v8VyczZLlq6u7ubd/V0l7t5Na0Qi+gw9/9XJtBKqg4/ijjmeI6Vq0qNoowO8eYwU3d3d1UzkTBTJyPVMTMxsznEVFVVVVVNxDOxQ/z/yS746KgwVdV0l5mZmTXxZs5Sd/9/OptGq5m6G0zd7mZmXk2sIhqrS10B"
  Thing.single: "8v/HRzIzMzMzMzMzMzMzMzMzMzMzMzMzMzMzMzMzMzMzVfPOKsrs/n985Nzd3d3d3bsXdxXz7PDu7uzu8vLQzozMroyIysqMLHVXT7k7wznKScSZACk+k6mqqqqqqqqqqqqaiEeHmJmZmXhGZId4RmSHiEd2RnZnY4c4JqW6u7u7u7u7u7uaiXV1mbq7u5l4dIhnJGVERHd0eIWZakxEVVVVVVVVVVVVFfFMymzGDlNVVVVVVVVVVXVXNfPoMhWA0RhVVVVVVVVVVVXV1UykQzzCTF3VzCMrGTvERDo8wkyFERns7u7u7u7u7u7u7u7uZt7b5dVTTbOyIqIhIcNLvdNl/mMEp4qIz3R3d3d3d3d3dzNrYlVhZp4u82pi1V1VlU3V1JFZ6vJqImHqjs/s7u7u7u7u7u7u7u7u7u7u7iaeiR0i0p2JGV2q7u6qJh4dpoLpZXd3d3d3d3d3d3d3d3d3d3d3d3c38SzMbOwwP8ofNY7yP9fAISrEzMzMzNzNvJuWiUVFRDVUZ5iWaYhGRYZomZaWurtpucvjMvf/3tqtrIuId3d3h3Zmhod3h3ZlVVREVFRlZneHZprb/gAAAACAMRlj7u5m3k3LLMw0s1RNS1VNw0KzQjMzuyqiurKrKqLDXAAjMszMzMy7u8yaeXSZmUd3RIWpu5pYVViIWFeHeDRVhakLAIyGkOrurqqqquru7u7u7u7urqqqqqqqqqqqJp7NlJAd6glR/qgYlH9EG6UAhpiQ7e7u7u6uKhZiIV4VkRDRGKbu7u7u7u7u7u7urmoWquqokKqqqqqqqqqqqibijSFm4tHh0d3ZkN3RIeLRIeLRHR2mAgCAERnV3d3d3d3d3d3d3d3d3V1VVc3EOquRsTs8GzvExMJMBRiNcXfv7u7u7ubVu7Q8XV491VO9tCuzqiIiopqqKrRU5v+/IEFUVYX/n4Yi6Q7v5hAzVVVVEc/GDlE="
  Thing.double: "0v8PG3Lu7u7u7u7u7u7u7u7u7u7u7u7u7u7u7u7u7u7u7u7u7u7u7u7uzauXiUdYdYmaloqqaWVDVmZGZWZmh7rc7syrp/tRfVH+x40C/EdFSFVVVVU18cjI6BCPLlNVVVVVVTOPLlNVVVVVM/HIxjBz7IiZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZeTfRjoZmiGjMMFXTUjUtdRdgtGR3d3d3VzWxMFV3d3d3VzWxMBOPDjOxMFV3VzPxyIyMiozqELEwVRmt2d3d3d3d3d3d3d3d3d3d3d3d3VVNLEwsTNXd1cSjGTpM3cQzoTtUMDq1u7u7u7u7u7u7q5lYmJmJRzR2dEeYqaqaiTeHmZqJNjaGmTBisru7u7u7u7u7u7u7u7u7u7uriYWpu7u7u7uaWEdGNDR0mbu7mliYqgAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAABg2CBVVVVVVVVVVVVVVVVVVVXV3d3d3d3d3d3d3d3d3d3dXVVVVVVVVVVNPLKxo0NEQkxEQkxEQsQjOjzCTFVVVc3Eo8M/qvuIU5GX3d3d3d3d3V1VVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVdVMvDGzETtMVdXd3d1dVVXNRMJMHTbMuru7u7u7u7u7u7u7u7u7u7u7u7u7u7u7u7u7u7u7u7u7u7u7u1cTyW7MqjDzkK6orhDJyhCxiKowdbu7u7t5NS31o/xRKSjj4xRAjeegczIvrh4iYuIp7m5i4h2end2ZmdmZ3SHe3V1VVRURkdUd4u5mIi4zMy7v7e4tt4+V7DIz7+7u7u7u7u7u7u7urioWYl1VYeru7q4m1lXdzSFiIR5NHeYCAABGalRVVVVVd3d3d3d3d3dVVVVVVVVVVVVVVVVVVVVVd1XxjESm6DD1o/wRAUZ6nFBFaJiZmZmZmZmZmZl3d5k18egwM7HqiOgKU1UT7YjqjIjqEC1VdzyJmZmZmZmZmZmZmZmZmZmZVzUrVZd3Ny0TC6/syKpmpqzOsNBSV9NSNS11VRMLU/f/L0gQVVWB"
  Thing.spot: "9n9lOFf+DxlJ2djQoTIzLyaW2R0qt///VNU9M1NUNFSXuryrlqppebrMn9OYzHlTsXZNou7u5jB1juomohkimqFLXeZV013+I8LTU492ZaZIjA5Tp7JuGhkiqinDVO7u7mZeTUtdTjjXiAMFkv+UlYm6Z4aGiIgML3dXT3dV73KXpyJ3IqKhoqGxQtVlRczLvNPdHgP4PxF10xDRTE3RWSrvrl5mWuou/5k6lUydDN1nioiIyEzsUrmZNS1Rd3G5eypjFsayq5M7E8NUZmZeTaRL3YmMeW2MjEhqrDA1E+kQjzBV/ykVhq7arlhVDUnZHKbu1u4NEVFdjcxh6nYxn1FVlBkRVWHqfioRrM2FUg1z0dDMFBUdpjIzMzPv5uXurpJq4lXUnZXUIf4RGEZcCNxAaJqq2NAMEZEd5lzGTDNjVFNEdJjLzNzNq4mEqQoAVktVyoTsrkzsMCfMgkAwLISAKUUYSkPuNENDVENVmKqnp7u43T3NMFsRlVENDR3i0dFlWu7uiH8UN2oFZYRx8BFjUpV2Z4hmyIbqMHUeUaUjG5uxw9zd3dVEtDHEFA=="
  Thing.place: "xP8dCgBkKP+P5xT3sqO0Q0TDQ11uVr2szMqcIyqa1OX/DQoAJCj/j+ec7qqaurIqoqq61OVuXk1DOyOyo9TdTzPK/xiOMlb3ENUU0dDUpS53d3d3825a5lnq8oyya2KYuru7u7u7u7vLvJp4Y2dimPlH1R7xqVuqFnZ3Z1JGdpgzDvNQFQ0RUZWhLnd3d3fzbl6iEabux1QwCpT/BBQASFD+H0UY4Exa/0RWRURENEOmy+7di8ucm4d5eKbLPum4E11VVZXV0FClLrt3My9qnp2dWeoyAIBJg5nrzDAtE+uq5gpzl7t5Vy8TzY4wdQEAAIApSVVVVVVVVRHPxg5RVTMzVfPMJsoOP6KiivI/p0pY3VNEVEQzU5e63d3dvKuXd3iXuzwbMRdRXZXRDI1hKvOuJtbRoaXu8h/FmIUCABmK/2Mo/4+h6D9yCjhLQKqqqqqZeWQ2FWN2uU+7u7szZmRkNUJ2qAAAAMCEkZkpmZmZmZmZmZmZmZmZiHg2docAAAAAAAAAAABgUslUVVVVVVVVVVVVVVXNzFRNPCOKskMAAJhxdqtkd3d3d3d3d3d3d3d3NxMtDDEBLIWZmI3ZnYFZg7l4mJmZmZmZeXd3NRMJMzOR7m4KMxcAmJBUQ0hVVVVVVVVVVVVVVTUT8egQEyYd1SJVVVVVVVVVVVVV1UQ8i7o7tDHEhElll3Z3d3d3d3d3d1cTjw4zVxWvLAwzwazBPDzGzMzMzMzMzMzMzMyraZloVnOo+o9ibFAAIEH5f0RYgJ2U1k2FZFRVRESCqdzd3d3d3b2aN5i6U5bq7hGZEd1dYabu7u6qqu7mXYmUXTKl7RLRGYkRVY1h5u7u7u7urmbikWEmAABMOapEqqqqqqqqqqqqqqqqeWYkVVJ2CAAAAAAAAAAAAAAAzBi7u6qqqqq7u7u7qqq7mng2ZiZ2mAAAYMLJjMnMzMzMzMzMzMzMzMzEOxu7QwAwZ+zSMDPv7u7uMjMzMzMzMzMros3YoX5MJgoQRdagAECC8v+IUIF9vXaJiIaojGaq6jB13ZhpE+2oZoZI6hAVAAAAAABYrt3RRCMjKikpQwQAAAAA7I+qjqpmItpUyYwdJgAAAABmlMzIzMzMzMzMzMzMzMzMzEQ8G7vDPwoPBV+gAEBiRKAq2+4QFREVzUwdpu7WrlKZjJWNiR0mAAAAAGAjqqSqij6qH4WL8kdpJaAAQILy/yjGDDST4j/VERERFc1MmS73////////u7ey+084qqqkmol0ZxR1iKqqqqqqmol0mAoAAJuUKapnMmNziAmASad7pq4Qy4poqMpSt7ubVy9PV/OwMHUBAACAScV9CFfT0M6IyDBvmdvdnVexqoyoMJUBAAAAMGns2uzu7u7u7u7u7u7u7u4yZ6JJFaLuR+yYBMofZZqA8v8ICgCkCA9YJC1mZp4pqiITmrtUZmZmZmZm3l1NS93dP2YiK6MiIpoZMkxdAAAAAAAAAAAmle6ZysuzTCzC1O1mZl5NrKPDI6rC1OU/ij0J5f8xFADIUOIfESygMQGpqubRnZHZ1JRM3eUUpKqaV1JmdEdGRjN2lwAALI8qqSaeVVTV2GECAAAAAAAAAAAmLVUSVVVVVVVV1d3d3d3dxLOwQ0TCTAUAAAAAAAAAZozMlMzMzMzMzMzMzMzMTMQjO6NDTABzCvNIMTMzMzMzMzMzMzPvqqKhmclhKgAAAHPSLu3u7u7u7u7uaibeHGZmoomZjB0mM5KqqKiqqqqqqqqqqqoinknd4dFlqjmlOwy7u7u7u7u7u5l5UXc17ayMCFP3H+WfgPL/CAoAJCj4jxgEIC+BMQ8dFVEV0dCUGabuvjEbcyGihZ0JWV3uAgAAAAAAAAAAAAAAAAAAAIBJJzOJMjMzMzMzMzMzMzMzMzPzzijI7gAAALAjdzF0d2dgwlCd3V3NxLorssNUVVVV3U08GztMAACTBvNNrVqqJppRGaYyMzMz72qaWVUdpn7MOWaGAixQ/h8xbmW87qEioqkaGrrU7e7u7u7ubuY9Ze4JZTcS6wozsTB1d3d3d1c1sRCrMFP/CBpFPAIHZHSPWazKiEaIDFN3s1SlzErKSuowAcBuqdIdmZFV1NhhAgAAAAAAAAAAAAAAAAAAYL7Y3d1d1cTCTN3d3d1dTTwTIzLM/Kh0lCPKH+WUgPL/CAoApBg1EMt2/0RZRERENTNluez////enNzuk1I3URHRVVVNkRWmLq+eql6mIRZdYeoCAAAAAACYVLpn6tLMzqyqqjB3mRd1Ne0S64oKUxkAAAAAk0b3jHV3d3c376alLnc3r6ZlmiHaYOp+VBMPKH8UWoECAInSUEpzLyIiIqKZKbPUZXd3d/du5kXFXe4pZVd2VxMJU3V3d3d3VRMJM/FsauwwBQ=="
  Thing.heading: "8v/nmO4sCiOjMsPLu8yz1OX/BYn/SYZZkMYyVZEOLw/tSjB1P8YZ5X8MRzlm10TqMDUtNbOujOYwdY7a3d3d3d1VTTSikrC7/COAJSNLQsxyJEd3ZJmqWYZHdKk7R6hqydhdqqqqqmZiIaYyQe3GzWFi4s0h3o1hav7zH6WOykDF506akhCzkMxhpiHSHR0mlmXqzlG7gTeGWIhYV0d3RYepBA=="
  Thing.look: "xP8Vs7lP7jQVRpiTusuLy9z8McElj+qQakpM2eH+7MYM2WHu7mqiYarCf0RSMQsaqPqoatDYZWYi3RFm6g5lolBQ2ZlgmCeMDjMVCxOPCjMXTDDMLDJTh7m8qomEqcr/8gTTHURjlrrMq4lkqcoRwL+8T7tCI4eYaVhXRIep+E9rEunTbpgQHaburiYapu6+dQ/FoS6volUNXebaN2apwFTNRCJDLExd/pgCgi4ZlaC6Q8iOMHV50xILU3eC2ZWbOzrEqzu6k8NUBA=="
  Thing.up: "9n9F8n8a6SYbsyK7KrSzMkSjqdTl/w3pP9rnke4qqyvDRDOrKqqquTHU5Y8QovyPQGEnoe4ZKzq8KqIho6ozS12eQlTxyIzIxszE7hALMxOASUqVpg4xE+uMjMpMaOwwAQCzFHNa7jIz7yoWHpVYFKbun88lqxLYrqRl5tEh2pGJGKZOM8w0Q3ZXiFVWd0RlRYWp+zFW+hjMEgEAhSTTbTJihldlVWZ4uorLzNNU91lZ1ZURzcyQmaGdpS4DAKYZ5iqzujOrIiKaqSo7w9QFAACAaaabi+gQy+qsqKhoioowdQEAmCUyVVVVVVVV8ayGzGrqDqc4Ro/poeRjyBGustQuEVndHckQ2R0dJlaq6hzDXGZ3VkZFMzRkdYapy3/MY0QIggThTjVjhmdohmV5utyzyO7u7u6uZmJdXVHJjN0lpphMOkREPDpERCOrKLszC2WqqqqqqqpmZqJZSZAZYpLYVU1LVdUsTCy8MhI7VAAAzBLMQ3RHh6nMu7uaeESHqf8YX3M5A1uO2SUdmaKrK8TEo7vCVJ2kdnd3dxPPaGaGqMboUBWAeWh394gOUzXxqMxkhqwKUxUAs9ju7u5u4tmQVd2VUYUdJvOMqqqqqqpqJh4dIp4NRRkipqldkd3d3d3dXU1EE7Oxw8Qcw3y0aYg1NVVFNFZ0mQrYHVVVVVU8K4myw2lCVVRVVVU18+qMrO6uMFM/P1HAKMExAOBVL1WZGbLDzDuyscPcFdWSMhszsyE7TAAAwCSze3RoiEhVNjRUVTaHqQAAAAAAAAAwSzBbalrq7qpi4ZFVnVyq/lH+KKsxHiCXg5hD5gzTcpeZmXf1cpdnEeaxuitENCwzoqE6MkxdAAAAAAAAAMAswbyalpppaJh4YnV1dJgKAABgEsnMRDwbO8RMRLwakrK75GOOGDRix8hpScogT0LuNSJEZnWFl2mZl6fLPYl138xQ0V1RERVVYZoyMwCYpTy9qsyqiohohoiu0HS5AQAAMM0w1+muJloZURHRUBHRYS4AYBrhGz0sM7w6KiqqKrIqzOURPwYQ5Y1JCQHSjjErCzEfEVkVFQ0REdVZ5uXurkZmJt7ZmJnYHQo="
  Thing.turn: "RP/Lk5DwTBVaJpqZFY3ZnaUufwQb5X+EDytBzQ4NlZ1REVFVGabuFLY7VmR1V0ZFNDRUh6kAAExBtEWHmauaWGcyM3SY+scolpSVhIRnqAwzkcqMyqoQL3V5htpVEjtMxLMxGzOxQ/woYtQRBrFF5gxUKW6WbGrKrIqsioisMHVnqfGysko7syKioaEqxeV2AAAAs5BwFdXVWaKhERlVjRnqMgDYFFGlPKOaGrvDo34wgP8cRXeZWGZFRUQ0Q0WFqUr/GFHJCKb67MbU1GHuqiYWpurWqFZIWV1mYltURTXzyGxqig4zgRls13Z3NfGMhojC6lAVAFNMZmZmZqZqItpYUZDd2R9VVdVdxbMKohq7TMAcpFpHZ3OIqYlHRCNkhwq2Z1c08WbsbMrGMPMjmJQ5LxlJSVRlhMoOcw5SJc1EIxtDTE08qyg7NEd1U1VhqqaVEA0RVaEu/3lGsRVxCdokw0xBY4iZV5equ5pYmLq7sTtoYpepiYSpCmCK2V2xw1xNPBsjM6FDVABgf1RVVVVV8WyiagwxAayXaqiqqiaeidkYYgLAHKKqqqqqqpqIZ1Fmc4iJSWR3dnd3VTOxDo+oZOwwPwofVYQKwhBKRmCQwphFSIoOU3c1DdEsVXcS6qaqwjIzKqKZqbKz1GUAAAAAAAAAYBLZ3d3dVcXCsyA6TCxM1Y8ixQRRrpjqXIAwh+yKkB2qqiYSZmYiYabOUMxUZGR2VEQ0Q0WYugAAAAAAYD1UVVVVM9Fmxugwk/4xrJIZNElolyaI7DB3d5lXE48OUycxZhGzMUTEm0NELLrC1AXAHLVbiXhiiHgWVYeJharKHMRsaFOHiGVCVUNkhakLAMxQqqSqqpqJRhVVNHaIYJLZjcSzqTlM3d1VTSxM1U/MMcZTUoRVG1WRmTK6zJyEVJWk7FAz8ejOiGqmDhGYYjJj7A4zMzMz8c7G7hDmMObFQizMxKuoqaqiw1RgimGeVU1DOzMioqmZw9Q/E8ZdcgyqJMUsMkN2iEeHqburWam7y6KaeFZSZmYlZXeYgXb16OgwNe8qxowuU2FdVFVVVRXRKsrmMBUAgDlIVUzqMFVVVVXxrKTsEABTCPPgzZ2N3dXY1R1d6n6UP6qcF4ylNBDVjZmCxDBzNbGuMFWnqO4aIqu6K5oZssJLXQYAMEUxk1kVFR0V0dAUGaYuAAAmme4hqjLMxKIiIiIjS12O+dKPAaCSUGL8YTyYSG6Vgphp6hDLhqhmqA4td3eOUM3EGzsbO0TVRLw5xBQ="
  Thing.team: "8v+XKNNKKKoOgQ=="
  Thing.trail: "0v/yJNRNSFNEQ2RlZlV2RanLH8FECW1I50WQ6s/ujNEQEREZJlqq6iyiKpl4dIiZiEdmNWVkiPlH9R9RKgepXkUdpqqqqirildQhziG7V0RVQ2OYqXl0RZeq/wvS+XPM7uARTRHRIWJVkdFhKgE="
  Thing.shot: "ZWnCKSEB"
  Thing.act.Shot: "ZSnGKSEB"
  Thing.act.Heal.amount: "0v8ENVE9wXQPEVLRUBFV1Vnqcv6PoNPNQbJKlHlGEmSG27JbVURUNTRVdpj6/7vEfDM0UzNWhanbGci/YZDen26qGhoiIio6tNRlAg=="
  Thing.target: "8n+S8xRzeKpzlyFNw7o6KqIpwlzu5r1l7v+Ng4wnqG6RvBorqzKqMkNdjvhPLW+ZlJFNpcmMs5Iyw3XaNaIioiqiGaLD1D9/C4JgJy3JxLOioDLbnd1JLJsyohFDVPvETEdURURVM2OFqRvzQfz8x5hYMYUsRgWBEyWYbqIiK6qioaHCS12egrqJzKjMyoaGhgovdZk="
  Thing.curve: "DgAAAAAAaAb0f4Wgkp5Qusfd3d3d3d3dvbvbvXkTy4QEU/n/5wtyd3d3d29mxbxLzCzEqrIqGtTl/59Ppru7u7ubmVdPVfOqrKrKaIYwdf8I4szKJ9Pd3d3d3d3d3c27eWhzdVMzh7nzkaqqqqqqqqqqqqqq6q4mXglFGeL/zyfj7u7u7t7NuYp4d2Z2ZlU0M6ncMX/Mm/1/Ppnd3d3d3V1VxcLUxLqjMyqascP8/wsSRFVV/79WoWJGZHWY6n95Y6KkzMz+lzdJMjIRj87oEJP/P5+4u7u7u7u7u3d3dzPvqR4WTWAq/69I3U4o09Tu7u7NvLi7inmXeWZXVzWCuvz/88l0d3d3d3d386qeHVoVVVXRDKbu/88nw9zd3d3dzauahYl1ZYVHVSSXuh9D5QVTPIJVrsnMzMzMzMy8swqyu0zEs7FDnE/k/9+9OZk3N1MvEc/szMqKZnK500f8CPB/PhnWtNRdZmbeXU3LRKuqIiqisUv9vyK/OpEFCzMzMzOzKh4dop0ZGaby//JMFizMzMzMzMy8q2l4RVV1mfu/PJPJyu7u7u7u7qom1l3NEB2i/i9PZMGympa6y8zMu5poVkV1mPq/PBOGi7u7u7u7d/eiplkVkaVyCw=="
  Thing: "DZUyYc3SwACCGKSYg5JarLkHo5y02ouz3rz7j1N2hmd2V2c3dWZ3R3dHViZIAB8EMUgxByW1WHMPRjmpvTjr3f3XIMJCtEJMvazCw7s7w1OdwEEQBcGKGpoRCBCEgnpT1BTRHMxZr97tf1WJEVkgAyEhD3nci9NevfsvsrGysaqAHAiCoKSgIZrJ39zd/xkiori4s968m3f/yWxqyMpiI0k5y715d/9lZmVTNBUf1ijmpNXcm7Tam/Xu/iMiFtbdHOINGpUFcZpAhgEhQ2WHqcvtj0JkhFI0Z2d2CIABIUNlh6nL7Z9BVXVURGlYVYGDGCrM5UaKuiIxLEOBDNmp/90cxdzUESGbkUAshAwVpi73CdmViVRZJRJChgpTt5Mk64wCq5YG5nbRRAnz7FMlMIAgBinmoKQWa+7BKCet9uKsN+/+o1Qd2ZWZlZVRIdrZGdaV1Q0aQAdBDFLMQUkt1h6MclJ7sd68+59BhJWIdKqGR5d2ZolpdyQQIAjCoKwwsZo6mNNevbv/oRGqIkEcCATlrCAbk4U7arU37+6fzIimqCoa6qTF2rv901TRSJU8XDmrvat3/2RUNWVEMfly9e4/RDQUlb1Yf8zMXMxqr97df1mVEUlsTHs37+7/VFFNUXTcWe3Nu7v/RERENEPyIRSzWHuz2rt5998M8Yqqasqogr7uijkgBgJhIAoDSZSFcR4okqjqwjJt4zrvA0NxJM0TXdnWfeFYnunavvGd7/0/owhLszD18uoucS81M7HqTjUXM1MPLxURLRPPCEsggEAgCgWsIJopKhwMIvGwc31/IYqBsEAgFIiyPBCWgRZlVGNUVvQhvvO9d/8voqKZeBHPd65v/w8RjZDM3n+RuMm3/zITO9O+/ReiiZ5/4/ruv1AVUfj0e3f/nyGa+JFb971zfe+9/5cZjVnVVLCwDF+BB4IYpJiDkmIwykmrxVlrDCGRGVlmnSmiZioNSBDEIMUcxCSGnNGgHaJAgSAGUlDqkwu7o7FCQRCkVEjRIAwIKCmI88kEnZlJCgSUsyhGCipDSnZdr5DOjwrrf/7r377v//7zf9/7v//83//+97///e9///vf//+f7O7o6Oioyu7sLhIC0/ewMmWXutz+d1VEZmNEkeqGq4gaXIEwlMV5pmvjOu8r07V95/rO9/63q6uruiqzmrMzsiKjkpbDwiAa65fIEFFN"
