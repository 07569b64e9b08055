# A game's health and mana orbs. Keyframes set the fills, and a hit shakes the glass.
duration: 6s
liquids:
  health: {color: "#f0334f", bubbles: 0.35, waves: 0.6, glow: 0.5}
  mana: {color: "#2f7bff", bubbles: 0.6, waves: 0.6, glow: 0.6}
objects:
  - type: vessel
    name: health
    shape: circle
    size: [10, 10]
    at: {0.8s: [-6.5, 0], 0.88s: {to: [-7.2, 0], ease: out}, 1.1s: {to: [-6.5, 0], ease: in-out},
         2s: [-6.5, 0], 2.08s: {to: [-5.8, 0], ease: out}, 2.3s: {to: [-6.5, 0], ease: in-out}}
    fill:
      liquid: health
      amount: {0.8s: 90%, 1.1s: {to: 55%, ease: out}, 2s: 55%, 2.3s: {to: 15%, ease: out}, 3.4s: 15%, 5.5s: {to: 90%, ease: in-out}}
  - type: vessel
    name: mana
    shape: circle
    size: [10, 10]
    at: [6.5, 0]
    fill:
      liquid: mana
      amount: {0s: 50%, 3.2s: 80%, 3.6s: {to: 25%, ease: out}, 6s: 50%}
