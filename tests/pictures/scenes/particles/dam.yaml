# A wave runs up a wall.
include: ../_small.yaml
duration: 0.28s
particles: {spacing: 0.4}
objects:
  - {type: wall, points: [[-10, 14], [-10, 0], [10, 0], [10, 14]], thickness: 0.6}
  - {type: blob, size: [7, 11], at: [-6.2, 5.8]}
