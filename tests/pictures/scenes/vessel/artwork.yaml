# A shape and its pictures from one SVG.
include: ../_small.yaml
objects:
  - {type: vessel, shape: ../_art.svg#inside, back: ../_art.svg#back, front: ../_art.svg#front, angle: 15, fill: 60%}
