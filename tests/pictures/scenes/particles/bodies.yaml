# One body floats, and one sinks.
include: ../_small.yaml
duration: 0.6s
particles: {spacing: 0.4}
objects:
  - {type: wall, points: [[-10, 14], [-10, 0], [10, 0], [10, 14]], thickness: 0.6}
  - {type: blob, size: [19.4, 5], at: [0, 2.8]}
  - {type: body, size: [5, 2.5], at: [-4, 7.5], angle: 15}
  - {type: body, shape: circle, size: [3, 3], at: [5, 8], density: 3}
