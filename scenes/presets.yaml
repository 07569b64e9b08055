# The commonest preset vessels, each at its own size. They all fill together.
duration: 3s
vars:
  rising: {0.2s: 0, 2.2s: {to: 70%, ease: in-out}}
objects:
  - {type: vessel, shape: tube, at: [-40, 23], fill: {liquid: slime, amount: $rising}}
  - {type: vessel, shape: flask, at: [-31, 23], fill: {liquid: "#a259e6", amount: $rising}}
  - {type: vessel, shape: beaker, at: [-19, 23], fill: {liquid: water, amount: $rising}}
  - {type: vessel, shape: bottle, at: [-9, 23], fill: {liquid: oil, amount: $rising}}
  - {type: vessel, shape: circle, at: [2, 23], fill: {liquid: lava, amount: $rising}}
  - {type: vessel, shape: box, at: [21, 23], fill: {liquid: "#2fd6c3", amount: $rising}}
  - {type: vessel, shape: bucket, at: [49, 0], fill: {liquid: water, amount: $rising}}
  - {type: vessel, shape: flute, at: [-40, 0], fill: {liquid: champagne, amount: $rising}}
  - {type: vessel, shape: wine, at: [-31, 0], fill: {liquid: "#a3123a", amount: $rising}}
  - {type: vessel, shape: martini, at: [-20, 0], fill: {liquid: "#ff6f91", amount: $rising}}
  - {type: vessel, shape: coupe, at: [-8, 0], fill: {liquid: champagne, amount: $rising}}
  - {type: vessel, shape: cup, at: [3, 0], fill: {liquid: "#ff9f1c", amount: $rising}}
  - {type: vessel, shape: mug, at: [16, 0], fill: {liquid: milk, amount: $rising}}
  - {type: vessel, shape: bowl, at: [28, 0], fill: {liquid: honey, amount: $rising}}
