# A pint with a head, a sunrise with ice and a straw, and a glass of wine.
duration: 4s
camera: {pitch: 18, at: [0, 8.3], height: 23.5}
background: {radial: ["#63352b", "#1e0e10"], floor: "#7d4a2c"}
liquids:
  grenadine: {color: "#f51d33", density: 1.02, clarity: 0.35, bleed: 0.8}
  orange: {color: "#ffa41f", clarity: 0.35, bubbles: 0.5}
  rose: {like: wine, color: "#c2164a"}
objects:
  - {type: vessel, name: pint, shape: pint, thickness: 0.24, at: [-11.6, 0], fill: {liquid: beer, amount: 78%}}
  - {type: vessel, name: highball, shape: highball, size: [7.6, 13.5], thickness: 0.22,
     fill: [{liquid: grenadine, amount: 12%}, {liquid: orange, amount: 55%}]}
  - {type: wall, points: [[-2.6, 0.7], [4.4, 16.4], [6.9, 17.6]], thickness: 0.62, color: "#12c4b4", stripes: white, solid: false}
  - &ice {type: body, shape: cube, size: 3, material: ice, at: [-2.22, 9.60], angle: 1}
  - {<<: *ice, at: [1.87, 9.81], angle: 73}
  - {<<: *ice, size: 2.8, at: [0.48, 7.19], angle: 73}
  - {type: vessel, name: wine, shape: wine, thickness: 0.14, at: [11.8, -0.5], fill: {liquid: rose, amount: 48%}}
