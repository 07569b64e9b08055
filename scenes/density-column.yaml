# Each thing sinks until it meets a liquid that is denser than itself. An iron boat floats on all.
duration: 6s
camera: {at: [0, 12], height: 30}
objects:
  - type: vessel
    name: column
    shape: beaker
    size: [13, 20]
    at: [-15, 0]
    fill: [{liquid: honey, amount: 650}, {liquid: water, amount: 650}, {liquid: oil, amount: 650}]
  - {type: body, material: iron, shape: cube, size: 2.4, at: [-18.5, 21], angle: 15}
  - {type: body, material: plastic, density: 1.2, shape: ball, size: 3, at: [-12, 21], color: "#e24ad0"}
  - {type: body, material: plastic, shape: ball, size: 3, at: [-15.4, 23]}
  - {type: body, material: cork, form: round, size: [3.4, 2], at: [-18.5, 25], angle: 30}
  - {type: vessel, name: tank, shape: box, size: [26, 13], at: [9, 0], fill: 8cm}
  - type: body
    name: boat
    material: iron
    shape: [[-7, 5], [-5, 0], [5, 0], [7, 5], [6.82, 5], [4.88, 0.17], [-4.88, 0.17], [-6.82, 5]]
    at: [5.5, 12]
  - {type: body, name: lump, material: iron, shape: cube, size: 2.6, at: [17.5, 14]}
