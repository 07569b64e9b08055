# The lower hole throws its jet faster.
include: ../_small.yaml
duration: 0.4s
objects:
  - {type: vessel, shape: box, size: [8, 12], at: [0, 3], fill: 90%, holes: [{at: [4, 1], width: 0.3}, {at: [4, 7], width: 0.3}]}
  - {type: vessel, shape: box, size: [16, 2], at: [13, 0]}
