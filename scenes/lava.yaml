# Lava wells out of a vent, creeps over the ledges and gathers in a glowing pool.
duration: 5s
particles: {spacing: 0.25}
camera: {at: [0, 19], height: 44}
background: {radial: ["#2b1420", "#0b060c"]}
liquids:
  lava: {viscosity: 6000}
objects:
  - {type: tap, at: [-41, 34], velocity: [25, 0], liquid: lava, rate: 480, width: 4, particles: true, visible: false}
  - {type: wall, points: [[-46, 38], [-46, 30.5], [-22, 28]], thickness: 3, color: "#4a3d4d"}
  - {type: wall, points: [[-31, 25], [-28, 20], [-4, 16]], thickness: 3, color: "#4a3d4d"}
  - {type: wall, points: [[-10, 9], [-5, 0], [30, 0], [36, 14]], thickness: 3, color: "#4a3d4d"}
