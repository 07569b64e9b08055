# Part of the way through a move.
include: ../_small.yaml
duration: 0.5s
camera: {at: {0s: [0, 5], 1s: [6, 9]}, height: {0s: 14, 1s: 4}}
objects:
  - {type: vessel, shape: cup, fill: 50%}
