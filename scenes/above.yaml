# A water-sort puzzle, seen from above: mouths, layers and surfaces are ellipses at any tilt.
size: 1280x960
camera: {pitch: 18, at: [4.3, 12.8], height: 35.5}
background: {radial: ["#3d33ad", "#17124c"], floor: "#463bbd"}
liquids:
  amber: "#ffb020"
  purple: "#9b4dff"
  green: "#25d673"
  red: "#ff3d64"
  blue: "#1e9bff"
  magic: {like: green, bubbles: 0.5, glow: 0.25}
objects:
  - &bottle {type: vessel, name: a, shape: bottle, size: [6, 18], thickness: 0.26, at: [-14, 0],
     fill: [{liquid: blue, amount: 85}, {liquid: amber, amount: 85}, {liquid: purple, amount: 85}, {liquid: green, amount: 85}]}
  - {<<: *bottle, name: b, at: [-5, 0], fill: [{liquid: amber, amount: 85}, {liquid: red, amount: 85}]}
  - {<<: *bottle, name: c, at: [4, 0], fill: [{liquid: purple, amount: 85}, {liquid: blue, amount: 85}]}
  - {<<: *bottle, name: d, at: [13, 0], fill: [{liquid: blue, amount: 85}, {liquid: amber, amount: 85}, {liquid: red, amount: 170}]}
  - {<<: *bottle, name: done, at: [22, 0], cork: true, fill: {liquid: magic, amount: 340}}
actions:
  - {time: 0.3s, pour: d, into: b, flow: 2s}
