# Oil lands on water.
include: ../_small.yaml
duration: 0.4s
particles: {spacing: 0.4}
objects:
  - {type: wall, points: [[-10, 14], [-10, 0], [10, 0], [10, 14]], thickness: 0.6}
  - {type: blob, size: [19.4, 4], at: [0, 2.3]}
  - {type: blob, shape: circle, size: [6, 6], at: [0, 9], liquid: oil}
