# A stream turns into particles on a wall.
include: ../_small.yaml
duration: 0.6s
particles: {spacing: 0.25}
objects:
  - {type: tap, at: [-4, 12], rate: 150}
  - {type: wall, points: [[-7, 6], [5, 0], [9, 2]], thickness: 0.6}
