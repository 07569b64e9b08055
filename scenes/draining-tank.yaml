# Torricelli's law: the deeper the hole, the faster its jet. Each stops when the level reaches it.
duration: 12s
objects:
  - type: vessel
    name: tank
    shape: beaker
    size: [14, 24]
    at: [0, 7]
    fill: 23cm
    holes: [{at: [7, 3], width: 1.2}, {at: [7, 10], width: 1.2}, {at: [7, 17], width: 1.2}]
  - {type: vessel, name: trough, shape: box, size: [34, 5], form: round, at: [24, 0]}
