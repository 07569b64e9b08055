# Layers that show as "?".
include: ../_small.yaml
objects:
  - {type: vessel, shape: cup, fill: [{liquid: red, amount: 30%, hidden: true}, {liquid: gold, amount: 30%}]}
