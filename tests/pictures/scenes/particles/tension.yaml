# A weightless square rounds itself.
include: ../_small.yaml
duration: 0.15s
particles: {spacing: 0.06}
gravity: 0
camera: {height: 3}
objects:
  - {type: blob, size: [1.6, 1.6]}
