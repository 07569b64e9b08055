# A bell keeps its air, and a piston stands on the water.
include: ../_small.yaml
duration: 0.6s
particles: {spacing: 0.3}
objects:
  - {type: vessel, shape: box, size: [24, 18], particles: true, fill: 11cm}
  - {type: wall, points: [[-4, 0], [-4, 6], [4, 6], [4, 0]], thickness: 0.5, at: {0s: [0, 12], 0.5s: [0, 3]}}
  - {type: vessel, shape: box, size: [7, 18], at: [18, 0], particles: true, fill: 9cm}
  - {type: body, size: [6.9, 3], at: [18, 10.6], density: 7}
