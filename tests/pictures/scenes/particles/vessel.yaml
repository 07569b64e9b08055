# Particles in a vessel that tips.
include: ../_small.yaml
duration: 0.5s
particles: {spacing: 0.3}
objects:
  - {type: vessel, shape: cup, particles: true, pivot: center, angle: {0s: 0, 0.5s: 60}, fill: 60%}
