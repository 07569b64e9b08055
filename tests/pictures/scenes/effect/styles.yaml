# One splash in each of the other styles.
include: ../_small.yaml
size: 240x80
duration: 0.4s
objects:
  - {type: effect, kind: splash, liquid: slime, style: flat, at: [0, 0]}
  - {type: effect, kind: splash, liquid: slime, style: toon, at: [20, 0]}
  - {type: effect, kind: splash, liquid: slime, style: pixel, at: [40, 0]}
