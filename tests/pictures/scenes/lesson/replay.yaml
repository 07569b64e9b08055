# The end of a replay, in slow motion.
include: ../_small.yaml
duration: 1s
timeline: [{play: [0s, 1s]}, {hold: 0.2s}, {play: [0.3s, 0.5s], speed: 0.5}]
objects:
  - {type: vessel, shape: cup, angle: {0s: 0, 1s: 40}, fill: 50%}
