# Styles of the scene's own.
size: 240x120
duration: 0.4s
styles:
  poster: {like: toon, tones: 4, ink: maroon, light: right, shadow: false}
style: {outline: 0.6, marks: false}
objects:
  - {type: vessel, shape: beaker, at: [-11, 0], fill: {liquid: teal, amount: 60%}}
  - {type: vessel, name: cup, shape: beaker, style: poster, fill: {liquid: orange, amount: 50%}}
  - {type: tap, over: cup, liquid: orange, style: poster}
  - {type: vessel, shape: beaker, at: [11, 0], style: {like: flat, band: 1, gloss: 1}, fill: 70%}
