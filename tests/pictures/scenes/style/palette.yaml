# Pixel art at its true size, with its ramps picked from a palette.
size: 64x32
duration: 0.4s
style: pixel
pixel_size: 1
palette: ["#1a1c2c", "#5d275d", "#b13e53", "#ef7d57", "#ffcd75", "#a7f070", "#38b764", "#257179", "#f4f4f4", "#94b0c2", "#566c86", "#333c57"]
liquids: {potion: {color: crimson, bubbles: 0.8}}
objects:
  - {type: vessel, shape: flask, cork: true, fill: {liquid: potion, amount: 75%}}
  - {type: vessel, shape: wine, at: [14, 0], fill: {liquid: limegreen, amount: 60%}}
