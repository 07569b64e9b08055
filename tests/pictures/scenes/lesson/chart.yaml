# A traced line beside a formula.
include: ../_small.yaml
duration: 1s
physics: ideal
camera: {at: [0, 0], height: 10}
objects:
  - {type: vessel, name: cup, shape: martini, visible: false, at: [500, 0], fill: {0s: 0, 1s: 90%}}
  - {type: chart, screen: center, size: [96%, 94%], text_size: 9px, y: [cup.height, {formula: 6 * x}]}
