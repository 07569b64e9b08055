# One flask in each style: glass, flat, toon, pixel, diagram and debug.
size: 1280x420
duration: 3s
background: ["#5b6699", "#39416b"]
objects:
  - &flask
    type: vessel
    shape: flask
    pivot: center
    fill: [{liquid: "#2f9bff", amount: 30%}, {liquid: "#ff4d6d", amount: 30%}]
    angle: {0s: 0, 1s: {to: 18, ease: in-out}, 2s: {to: -18, ease: in-out}, 3s: {to: 0, ease: in-out}}
  - {<<: *flask, at: [13, 0], style: flat}
  - {<<: *flask, at: [26, 0], style: toon}
  - {<<: *flask, at: [39, 0], style: pixel}
  - {<<: *flask, at: [52, 0], style: diagram}
  - {<<: *flask, at: [65, 0], style: debug}
