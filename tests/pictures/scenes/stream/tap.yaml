# A stream lands, with ripples and droplets.
include: ../_small.yaml
duration: 0.8s
objects:
  - {type: vessel, name: cup, shape: cup, fill: 30%}
  - {type: tap, over: cup}
