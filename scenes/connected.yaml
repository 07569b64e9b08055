# A valve opens between two tanks, and a siphon empties a beaker into a lower one.
duration: 6s
objects:
  - {type: vessel, name: left, shape: box, size: [14, 20], fill: 85%}
  - {type: vessel, name: right, shape: box, size: [10, 20], at: [24, 0]}
  - {type: pipe, points: [[7, 2], [19, 2]], width: 1, open: {0.5s: 0, 1s: 1}}
  - {type: gauge, name: gauge, at: [-2, 2]}
  - {type: text, at: [0, -3], text: "{gauge.pressure:.0f Pa}"}
  - {type: vessel, shape: beaker, size: [10, 13], at: [42, 10], fill: {liquid: crimson, amount: 80%}}
  - {type: vessel, shape: beaker, size: [12, 11], at: [56, -2]}
  - {type: pipe, points: [[43, 12], [43, 26], [55, 26], [55, 7]], width: 1, primed: true}
