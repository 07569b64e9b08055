# Pixel art in a palette of sixteen colours.
size: 480x192
fps: 12
duration: 2s
style: pixel
pixel_size: 3
palette: ["#1a1c2c", "#5d275d", "#b13e53", "#ef7d57", "#ffcd75", "#a7f070", "#38b764", "#257179",
          "#29366f", "#3b5dc9", "#41a6f6", "#73eff7", "#f4f4f4", "#94b0c2", "#566c86", "#333c57"]
liquids:
  health: {color: crimson, bubbles: 0.7, waves: 0.6}
  mana: {color: dodgerblue, bubbles: 0.7, waves: 0.6}
  poison: {color: limegreen, bubbles: 0.9}
objects:
  - {type: vessel, shape: potion, size: [auto, 28], at: [-26, 0], cork: true, fill: {liquid: health, amount: 65%}}
  - {type: vessel, shape: flask, size: [auto, 16], at: [-6, 0], cork: true, fill: {liquid: poison, amount: 75%}}
  - {type: vessel, shape: wine, size: [auto, 10], at: [7, 0], fill: {liquid: gold, amount: 60%}}
  - {type: vessel, shape: potion, size: [auto, 14], at: [19, 0], cork: true, fill: {liquid: mana, amount: 65%}}
  - {type: vessel, shape: potion, size: [auto, 7], at: [31, 0], cork: true, fill: {liquid: health, amount: 65%}}
clips: {idle: {loop: true}}
