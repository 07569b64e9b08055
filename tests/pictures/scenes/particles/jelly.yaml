# Jelly keeps its shape.
include: ../_small.yaml
duration: 0.3s
particles: {spacing: 0.4}
objects:
  - {type: wall, points: [[-10, 14], [-10, 0], [10, 0], [10, 14]], thickness: 0.6}
  - {type: blob, size: [6, 6], at: [0, 6], angle: 20, liquid: jelly}
