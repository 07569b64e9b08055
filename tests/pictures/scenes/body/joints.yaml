# A motor, a hinge between bodies, a taut rope, a slack one, and a picture that turns with its body.
include: ../_small.yaml
camera: {at: [0, 0], height: 15}
objects:
  - {type: body, name: arm, size: [7, 1.2], at: [-5, 3], hinge: [-2.8, 0], motor: 15rpm, material: wood}
  - {type: body, size: [1.2, 5], at: [-2.2, 1], hinge: {to: arm, at: [0, 2]}}
  - {type: body, shape: ball, size: 3, material: gold, rope: {at: [2, 6], length: 7}}
  - {type: body, size: 3, at: [6.5, -3], hinge: true, motor: 20rpm, front: ../_stripes.svg, rope: {at: [7, 6], length: 9}}
