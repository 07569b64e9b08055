# A thick block slumps.
include: ../_small.yaml
duration: 0.25s
particles: {spacing: 0.4}
objects:
  - {type: wall, points: [[-10, 14], [-10, 0], [10, 0], [10, 14]], thickness: 0.6}
  - {type: blob, size: [6, 10], at: [0, 5.3], liquid: honey}
