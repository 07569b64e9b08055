# A word that fills as one, and a bar that fills sideways.
size: 200x120
duration: 0.3s
liquids: {mana: {color: deepskyblue, waves: 0.8}}
objects:
  - {type: vessel, shape: {text: GO}, at: [-11, 6], fill: {liquid: mana, height: 55%}}
  - {type: vessel, shape: {text: 8%}, at: [11, 6], style: toon, fill: {liquid: gold, height: 70%}}
  - {type: vessel, shape: box, size: [42, 3], closed: true, fills_from: left, fill: {liquid: crimson, height: 60%}}
