# Water starts on top of oil. The lighter oil rises through it in plumes, and ends on top.
duration: 8s
speed: 0.7
camera: {at: [0, 12.5], height: 32}
particles: {spacing: 0.28}
liquids:
  oil: {color: "#ffc233", density: 0.7, viscosity: 150}
  water: {viscosity: 40}
objects:
  - type: vessel
    shape: box
    size: [50, 26]
    particles: true
    thickness: 0.9
    fill: [{liquid: oil, amount: 7cm}, {liquid: water, amount: 15cm}]
