# Part of the way through drawing themselves in.
include: ../_small.yaml
duration: 0.6s
camera: {at: [0, 6], height: 17}
objects:
  - {type: vessel, shape: cup, fill: 50%, show: 0s, enter: draw}
  - {type: text, text: Water, size: 20, show: 0s, enter: draw}
