# Three layers, tilted.
include: ../_small.yaml
objects:
  - {type: vessel, shape: cup, angle: 25, fill: [{liquid: honey, amount: 20%}, {amount: 20%}, {liquid: oil, amount: 20%}]}
