# A water-sort puzzle, seen from above: mouths, layers and surfaces are ellipses at any tilt.
camera: {pitch: 18}
background: {radial: ["#3a32a0", "#17134a"]}
liquids:
  amber: {color: "#ffb020"}
  purple: {color: "#9b4dff"}
  green: {color: "#25d673", bubbles: 0.25}
  red: {color: "#ff3d64"}
  blue: {color: "#1e9bff"}
objects:
  - {type: vessel, name: a, shape: bottle, size: &size [5.4, 17], at: [-12, 0],
     fill: [{liquid: blue, amount: 66}, {liquid: amber, amount: 66}, {liquid: purple, amount: 66}, {liquid: green, amount: 66}]}
  - {type: vessel, name: b, shape: bottle, size: *size, at: [-4, 0], fill: [{liquid: amber, amount: 66}, {liquid: red, amount: 66}]}
  - {type: vessel, name: c, shape: bottle, size: *size, at: [4, 0], fill: [{liquid: purple, amount: 66}, {liquid: blue, amount: 66}]}
  - {type: vessel, name: d, shape: bottle, size: *size, at: [12, 0],
     fill: [{liquid: blue, amount: 66}, {liquid: amber, amount: 66}, {liquid: red, amount: 132}]}
  - {type: vessel, name: done, shape: bottle, size: *size, at: [20, 0], cork: true, fill: {liquid: green, amount: 264}}
actions:
  - {time: 0.3s, pour: d, into: b}
