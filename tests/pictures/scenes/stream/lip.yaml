# A cup spills into a bowl.
include: ../_small.yaml
duration: 0.8s
objects:
  - {type: vessel, shape: cup, at: [-5, 2], pivot: right-lip, angle: {0s: -30, 1s: -70}, fill: 70%}
  - {type: vessel, shape: bowl, size: [14, 5], at: [1, 0]}
