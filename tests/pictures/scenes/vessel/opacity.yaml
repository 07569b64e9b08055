# A faded vessel, and one that is not drawn.
include: ../_small.yaml
objects:
  - {type: vessel, shape: cup, opacity: 0.4, fill: 60%}
  - {type: vessel, shape: cup, at: [9, 0], visible: false, fill: 60%}
