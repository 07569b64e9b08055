# Quick moves with a game's timing: two at once, and layers that stay hidden until they reach the top.
liquids:
  amber: {color: "#ffc53d"}
  green: {color: "#2fd673"}
  red: {color: "#ff4d6d"}
objects:
  - &tube
    type: vessel
    name: a
    shape: tube
    size: [3.2, 14]
    at: [-9, 0]
    fill:
      - {liquid: amber, amount: 22%, hidden: true}
      - {liquid: green, amount: 22%, hidden: true}
      - {liquid: red, amount: 22%}
  - {<<: *tube, name: b, at: [-3, 0], fill: {liquid: red, amount: 44%}}
  - {<<: *tube, name: c, at: [3, 0], fill: {liquid: green, amount: 22%}}
  - <<: *tube
    name: d
    at: [9, 0]
    fill:
      - {liquid: amber, amount: 44%, hidden: true}
      - {liquid: red, amount: 22%}
      - {liquid: green, amount: 22%}
actions:
  - &move {time: 0.3s, pour: a, into: b, lift: 0.16s, travel: 0.35s, flow: 0.6s, return: 0.45s}
  - {<<: *move, pour: d, into: c}
  - {<<: *move, time: 2s, pour: a, into: c}
  - {<<: *move, time: 3.7s, pour: d, into: b}
  - {<<: *move, time: 5.4s, pour: a, into: d}
