# From above: a stream passes between the halves of a rim, and lands among rings.
include: ../_small.yaml
duration: 0.9s
camera: {pitch: 20}
objects:
  - {type: vessel, name: a, shape: bottle, size: [5, 13], at: [-8, 0], fill: [{liquid: gold, amount: 30%}, {liquid: crimson, amount: 40%}]}
  - {type: vessel, name: b, shape: wine, size: [7, 7], fill: {liquid: crimson, amount: 20%}}
  - {type: vessel, shape: flask, size: [7, 11], at: [9, 0], color: teal, cork: true, fill: 50%}
actions: {pour: a, into: b, duration: 1.6s}
