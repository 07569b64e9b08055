# The camera stays on a vessel that moves.
include: ../_small.yaml
duration: 0.5s
camera: {follow: cup, height: 18}
objects:
  - {type: vessel, name: cup, shape: cup, at: {0s: [0, 0], 1s: [16, 0]}, fill: 50%}
  - {type: vessel, shape: tube, fill: 50%, at: [16, 0]}
