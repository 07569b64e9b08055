# A round gradient.
include: ../_small.yaml
background: {radial: [white, slategray]}
objects:
  - {type: vessel, shape: cup, fill: 50%}
