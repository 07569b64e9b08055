# A field blows a jet into a drain.
include: ../_small.yaml
duration: 0.4s
particles: {spacing: 0.3}
objects:
  - {type: tap, at: [0, 14], rate: 200, particles: true}
  - {type: field, size: [10, 6], at: [2, 8], push: [900, 0]}
  - {type: drain, size: [10, 3], at: [6, 1]}
