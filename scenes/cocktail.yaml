# Left, liquids sort by density, so the syrup that comes last ends at the bottom. Right, two colours mix.
liquids:
  juice: {color: "#ffa51f", density: 1.05}
  spirit: {color: "#35c8f0", density: 0.93}
  syrup: {color: "#e8274b", density: 1.2, viscosity: 400}
  berry: {color: "#ff3dc0", mixes: true}
  curacao: {color: "#1470ff", mixes: true}
objects:
  - {type: vessel, name: left, shape: tube, size: [3, 11], at: [-14, 0], fill: {liquid: syrup, amount: 50}}
  - type: vessel
    name: layered
    shape: cup
    size: [6.5, 11]
    at: [-6, 0]
    layering: density
    fill: [{liquid: juice, amount: 90}, {liquid: spirit, amount: 80}]
  - {type: vessel, name: mixed, shape: martini, at: [6, 0], fill: {liquid: berry, amount: 35%}}
  - {type: vessel, name: right, shape: tube, size: [3, 11], at: [15, 0], fill: {liquid: curacao, amount: 50}}
actions:
  - {time: 0.3s, pour: left, into: layered, flow: 2s}
  - {time: 1.3s, pour: right, into: mixed, flow: 2s}
