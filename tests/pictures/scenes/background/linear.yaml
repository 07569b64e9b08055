# A slanting gradient.
include: ../_small.yaml
background: {linear: [navy, teal 40%, gold], angle: 120}
objects:
  - {type: vessel, shape: cup, fill: 50%}
