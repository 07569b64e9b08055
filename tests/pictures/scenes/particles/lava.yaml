# Particles that glow.
include: ../_small.yaml
duration: 0.25s
particles: {spacing: 0.4}
objects:
  - {type: wall, points: [[-10, 14], [-10, 0], [10, 0], [10, 14]], thickness: 0.6}
  - {type: blob, shape: circle, size: [8, 8], at: [0, 5], liquid: lava}
