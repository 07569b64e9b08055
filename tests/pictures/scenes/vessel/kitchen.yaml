# Everyday vessels.
include: ../_small.yaml
objects:
  - {type: vessel, shape: bottle, at: [0, 0], fill: 60%}
  - {type: vessel, shape: cup, at: [9, 0], fill: 60%}
  - {type: vessel, shape: mug, at: [21, 0], fill: 60%}
