# A pint with a head, a highball with ice and a straw, and a glass of wine.
duration: 4s
camera: {pitch: 17, at: [0, 8.6], height: 23.5}
background: {radial: ["#5e332a", "#1e0e10"]}
liquids:
  grenadine: {color: "#f0283a", density: 1.02, clarity: 0.3}
  sunrise: {color: "#ff9526", clarity: 0.36, bubbles: 0.5}
  rose: {like: wine, color: "#c2164a"}
objects:
  - {type: vessel, name: pint, shape: pint, at: [-11, 0], fill: {liquid: beer, amount: 82%}}
  - {type: wall, points: [[-2.2, 1.6], [3.2, 16], [3.7, 16.7], [6, 17.8]], thickness: 0.55, color: "#2fe0cf", solid: false}
  - {type: vessel, name: highball, shape: highball, size: [7.2, 13],
     fill: [{liquid: grenadine, amount: 16%}, {liquid: sunrise, amount: 56%}]}
  - {type: body, shape: cube, size: 2.6, material: ice, at: [-1.6, 9.4], angle: 20}
  - {type: body, shape: cube, size: 2.6, material: ice, at: [1.6, 9.2], angle: 55}
  - {type: body, shape: cube, size: 2.5, material: ice, at: [0, 6], angle: 35}
  - {type: vessel, name: wine, shape: wine, at: [11.3, -0.6], fill: {liquid: rose, amount: 48%}}
