# Three jellies drop, squash, wobble, and spring back into shape.
duration: 1.6s
speed: 0.3
camera: {at: [0, 12], height: 33}
particles: {spacing: 0.2}
liquids:
  cherry: {like: jelly, color: "#ff3d6e"}
  lime: {like: jelly, color: "#5fdd4a"}
  orange: {like: jelly, color: "#ffa62b"}
objects:
  - {type: wall, points: [[-28, 0], [28, 0]], thickness: 1}
  - {type: blob, liquid: cherry, shape: box, size: [10, 10], at: [-17.5, 19]}
  - {type: blob, liquid: lime, shape: circle, size: [11, 11], at: [0.5, 20]}
  - {type: blob, liquid: orange, shape: [[-6, -4], [6, -4], [4, 5], [-4, 5]], at: [17.5, 14]}
