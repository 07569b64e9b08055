# A picture that covers the frame.
include: ../_small.yaml
background: ../_stripes.svg
objects:
  - {type: vessel, shape: cup, fill: 50%}
