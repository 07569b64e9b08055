# Each kind, a third of the way through.
include: ../_small.yaml
size: 240x240
duration: 0.35s
camera: {pitch: 15}
objects:
  - {type: effect, kind: splash, liquid: water, at: [0, 0]}
  - {type: effect, kind: burst, liquid: water, at: [21, 0]}
  - {type: effect, kind: splat, liquid: crimson, at: [42, 0]}
  - {type: effect, kind: drip, liquid: slime, at: [0, -21]}
  - {type: effect, kind: fall, liquid: water, at: [21, -21]}
  - {type: effect, kind: jet, liquid: water, at: [42, -21]}
  - {type: effect, kind: boil, liquid: lava, at: [0, -42]}
  - {type: effect, kind: ripple, liquid: water, at: [21, -42]}
  - {type: effect, kind: strip, liquid: water, at: [42, -42]}
