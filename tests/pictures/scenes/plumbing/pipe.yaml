# The valve has just opened, and the siphon runs.
include: ../_small.yaml
size: 320x180
duration: 0.5s
objects:
  - {type: vessel, shape: box, size: [14, 20], fill: 85%}
  - {type: vessel, shape: box, size: [10, 20], at: [26, 0], fill: {liquid: oil, amount: 10%}}
  - {type: pipe, points: [[7, 2], [21, 2]], width: 1.6, open: {0.2s: 0, 0.3s: 1}}
  - {type: pipe, points: [[4, 10], [4, 24], [26, 24], [26, 8]], width: 0.9, primed: true}
  - {type: gauge, at: [-3, 3]}
