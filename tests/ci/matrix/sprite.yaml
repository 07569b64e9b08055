# A loop for a sprite sheet, in which both kinds of liquid are blended across the seam.
size: 64x48
fps: 10
duration: 0.6s
particles: {spacing: 0.5}
clips: {run: {loop: true, warmup: 0.3s}}
objects:
  - {type: vessel, name: cup, shape: cup, liquid: champagne, fill: 40%}
  - {type: tap, over: cup, liquid: champagne}
  - {type: vessel, shape: cup, at: [10, 0], particles: true, angle: {0s: 0, 0.5s: 20}, fill: 40%}
