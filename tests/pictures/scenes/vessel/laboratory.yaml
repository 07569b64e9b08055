# Glassware, with true marks.
include: ../_small.yaml
objects:
  - {type: vessel, shape: tube, at: [0, 0], fill: 60%}
  - {type: vessel, shape: flask, at: [10, 0], fill: 60%}
  - {type: vessel, shape: beaker, at: [20, 0], fill: 60%}
