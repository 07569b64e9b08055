# A block on a rope is lowered into a full can. The rope loses the weight of the water that leaves.
duration: 9s
camera: {at: [10, 9], height: 42}
objects:
  - {type: vessel, name: can, shape: [[-6, 17], [-6, 0], [6, 0], [6, 12]], fill: 100%}
  - {type: vessel, name: catch, shape: box, size: [12, 7], at: [11, -9]}
  - type: body
    name: block
    shape: cube
    size: 5
    material: aluminium
    rope: {at: {1s: [-0.5, 38], 5s: {to: [-0.5, 26], ease: in-out}}, length: 18}
  - type: text
    at: [29, 15]
    size: 5%
    text: |
      weight {block.weight:.2f N}
      rope {block.tension:.2f N}
      buoyancy {block.buoyancy:.2f N}
  - {type: text, at: [29, -5], size: 5%, text: "{catch.volume:.0f ml} of {block.volume:.0f ml}"}
