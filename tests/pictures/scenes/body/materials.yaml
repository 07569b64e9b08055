# Each material, in two layers and above them.
include: ../_small.yaml
duration: 0.6s
camera: {at: [0, 5.5], height: 15}
objects:
  - {type: vessel, shape: box, size: [18, 11], fill: [{liquid: water, amount: 400}, {liquid: oil, amount: 250}]}
  - {type: body, shape: cube, size: 3.5, material: wood, at: [-6.5, 8]}
  - {type: body, form: round, size: [3, 2], material: cork, at: [-2.3, 8.5]}
  - {type: body, shape: cube, size: 3.2, material: ice, at: [1.8, 6.5]}
  - {type: body, shape: ball, size: 3.4, material: plastic, at: [6.4, 5.5]}
  - {type: body, shape: cube, size: 2.6, material: aluminium, at: [-6.5, 1.3]}
  - {type: body, shape: ball, size: 2.6, material: iron, at: [-2.3, 1.3]}
  - {type: body, size: [3, 2], material: stone, at: [1.8, 1]}
  - {type: body, size: [3, 1.6], material: gold, at: [6.4, 0.8]}
