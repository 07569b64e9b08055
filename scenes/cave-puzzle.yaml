# A level drawn in a vector editor. The gate slides open, and the tunnels lead the water to the tub.
duration: 4s
speed: 0.5
camera: {at: [50, 29], height: 54}
background: {radial: ["#4a2f26", "#241512"]}
particles: {spacing: 0.25}
liquids:
  water: {viscosity: 150, foam: 1}
objects:
  - {type: blob, shape: art/level.svg#water, liquid: water}
  - type: wall
    name: gate
    points: [[-4.5, 0], [4.5, 0]]
    thickness: 1.2
    color: "#ffc53d"
    at: {0.3s: [17.2, 35], 0.9s: {to: [10.6, 35], ease: in-out}}
  - {type: wall, name: earth, shape: art/level.svg#earth, color: "#b07a4e"}
  - {type: wall, name: rocks, shape: art/level.svg#rocks, color: "#9aa3b5"}
  - {type: body, name: ball, shape: circle, size: [5.5, 5.5], at: [84, 7.6], material: plastic, density: 0.3}
  - {type: vessel, name: tub, shape: box, size: [27.6, 13.6], at: [80, 4.8], thickness: 0.8, particles: true}
