# Glasses on stems.
include: ../_small.yaml
objects:
  - {type: vessel, shape: coupe, at: [0, 0], fill: 60%}
  - {type: vessel, shape: flute, at: [10, 0], fill: 60%}
  - {type: vessel, shape: wine, at: [20, 0], fill: 60%}
  - {type: vessel, shape: martini, at: [32, 0], fill: 60%}
