# Orbs, a bar and a word for a game's interface, each filling evenly by its height.
size: 960x540
duration: 4s
style: {like: glass, shadow: false}
vars:
  progress: {0.2s: 0%, 3.4s: {to: 100%, ease: in-out}}
liquids:
  health: {color: "#f0284a", bubbles: 0.5, waves: 0.8}
  mana: {color: "#22a8ff", bubbles: 0.5, waves: 0.8}
  gold: {color: "#ffb81f", bubbles: 0.6, waves: 0.9}
objects:
  - {type: vessel, shape: {text: LOADING}, at: [0, 18], fill: {liquid: mana, height: $progress}}
  - {type: vessel, shape: circle, size: [13, 13], at: [-25, 0], fill: {liquid: health, height: $progress}}
  - {type: vessel, shape: circle, size: [13, 13], at: [25, 0], fill: {liquid: mana, height: {0s: 90%, 4s: 35%}}}
  - type: vessel
    shape: box
    size: [32, 4]
    at: [0, 4.5]
    closed: true
    fills_from: left
    fill: {liquid: gold, height: $progress}
