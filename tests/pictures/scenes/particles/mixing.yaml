# Two colours blend.
include: ../_small.yaml
duration: 0.7s
particles: {spacing: 0.4}
liquids: {a: {color: red, mixes: true}, b: {color: yellow, mixes: true}}
objects:
  - {type: wall, points: [[-10, 14], [-10, 0], [10, 0], [10, 14]], thickness: 0.6}
  - {type: blob, size: [6, 7], at: [-6.7, 3.8], liquid: a}
  - {type: blob, size: [5, 7], at: [7.2, 3.8], liquid: b}
