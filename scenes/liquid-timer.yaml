# The desk toy: two thick liquids zigzag down the ramps of a sealed case, and blend at the bottom.
duration: 7s
particles: {spacing: 0.18}
liquids:
  pink: {color: "#ff4f9a", viscosity: 400, mixes: true}
  teal: {like: pink, color: "#21c7f0"}
objects:
  - {type: vessel, name: case, shape: box, size: [52, 34], closed: true, particles: true, thickness: 0.7}
  - {type: blob, liquid: pink, shape: [[-13, 3], [-13, -1.4], [-8, -3], [12.7, -0.6], [12.7, 3]], at: [-13, 30]}
  - {type: blob, liquid: teal, shape: [[13, 3], [13, -1.4], [8, -3], [-12.7, -0.6], [-12.7, 3]], at: [13, 30]}
  - {type: wall, points: [[0, 34], [0, 17]], thickness: 0.6}
  - {type: wall, points: [[-20.2, 26.7], [0, 29.1], [20.2, 26.7]], thickness: 0.6}
  - {type: wall, points: [[-26, 28.3], [-21.4, 26.7]], thickness: 0.6}
  - {type: wall, points: [[26, 28.3], [21.4, 26.7]], thickness: 0.6}
  - {type: wall, points: [[-26, 24], [-7, 20.4]], thickness: 0.6}
  - {type: wall, points: [[26, 24], [7, 20.4]], thickness: 0.6}
  - {type: wall, points: [[-18, 13.8], [0, 17], [18, 13.8]], thickness: 0.6}
  - {type: wall, points: [[-26, 11], [-9, 8]], thickness: 0.6}
  - {type: wall, points: [[26, 11], [9, 8]], thickness: 0.6}
