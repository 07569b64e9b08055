# With no gravity, surface tension pulls three square blocks into drops. A gentle field draws them together to merge.
duration: 1.5s
speed: 0.25
gravity: 0
camera: {at: [0, 0], height: 3.8}
particles: {spacing: 0.02}
liquids:
  red: {color: "#ff5c8a", viscosity: 12, mixes: true}
  gold: {color: "#ffc53d", viscosity: 12, mixes: true}
  blue: {color: "#38b6ff", viscosity: 12, mixes: true}
objects:
  - {type: field, pull: 9, visible: false}
  - {type: blob, liquid: red, shape: box, size: [1, 1], at: [-1.7, 0.25]}
  - {type: blob, liquid: gold, shape: box, size: [0.6, 1.6], at: [0, 0]}
  - {type: blob, liquid: blue, shape: box, size: [1, 1], at: [1.7, -0.25]}
