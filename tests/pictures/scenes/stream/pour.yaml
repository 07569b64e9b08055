# The middle of a pour action.
include: ../_small.yaml
duration: 1.2s
actions: [{pour: a, into: b}]
objects:
  - {type: vessel, name: a, shape: tube, fill: [{amount: 40%}, {liquid: red, amount: 40%}]}
  - {type: vessel, name: b, shape: tube, at: [7, 0]}
