# A pointer, a dimension line and an angle.
include: ../_small.yaml
camera: {at: [0, 5], height: 18}
objects:
  - {type: vessel, name: cup, shape: cup, angle: 20, fill: 50%}
  - {type: arrow, from: [8, 11], to: [1, 7], bend: 40, width: 1px}
  - {type: arrow, kind: dimension, from: [-8, 0], to: [-8, 9], text: "{length}", size: 10px, width: 1px}
  - {type: arrow, kind: angle, at: [3, 0], angles: [0, 40], radius: 4cm, text: "{angle}", size: 10px, width: 1px}
