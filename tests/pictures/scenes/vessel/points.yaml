# A shape from points, in thick coloured glass.
include: ../_small.yaml
objects:
  - {type: vessel, shape: [[-3, 10], [-2, 6], [-6, 0], [6, 0], [4, 10]], thickness: 0.7, color: seagreen, fill: 50%}
