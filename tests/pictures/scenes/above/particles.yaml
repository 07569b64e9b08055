# From above, walls, bodies and particles have a top face.
include: ../_small.yaml
camera: {pitch: 25}
particles: {spacing: 0.5}
objects:
  - {type: wall, points: [[-10, 8], [-10, 0], [10, 0], [10, 8]]}
  - {type: blob, shape: box, size: [18, 4], at: [0, 2.6]}
  - {type: body, size: [4, 3], at: [-4, 6], density: 0.4}
  - {type: tap, at: [5, 11], rate: 60, particles: true}
