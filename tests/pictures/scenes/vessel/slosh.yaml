# The wave after a nudge.
include: ../_small.yaml
duration: 0.35s
objects:
  - {type: vessel, shape: box, at: {0s: [0, 0], 0.25s: {to: [4, 0], ease: in-out}}, fill: 50%}
