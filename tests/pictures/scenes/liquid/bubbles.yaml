# Champagne fizzes.
include: ../_small.yaml
duration: 1s
objects:
  - {type: vessel, shape: cup, liquid: champagne, fill: 75%}
