# A cork holds the liquid of a bottle on its side.
include: ../_small.yaml
objects:
  - {type: vessel, shape: bottle, cork: true, angle: 100, fill: 50%}
