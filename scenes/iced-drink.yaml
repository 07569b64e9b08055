# Ice drops into a drink and raises it. When the drink is poured, the ice stays behind.
camera: {at: [8, 11], height: 27}
liquids: {orange: {color: "#ff8a1f", bubbles: 0.6}}
objects:
  - {type: vessel, name: glass, shape: cup, size: [8, 13], fill: {liquid: orange, amount: 60%}}
  - {type: vessel, name: other, shape: cup, size: [8, 10], at: [15, 0]}
  - {type: body, shape: cube, size: 2.7, material: ice, at: [-1.4, 14], angle: 20}
  - {type: body, shape: cube, size: 2.7, material: ice, at: [1.5, 18], angle: 50}
  - {type: body, shape: cube, size: 2.5, material: ice, at: [-0.4, 23], angle: 5}
actions:
  - {time: 2.5s, pour: glass, into: other, amount: 150ml}
