# An artist's own bottle. One SVG holds its inside, and the pictures behind and in front.
liquids:
  potion: {color: "#d03cf0", bubbles: 0.7, glow: 0.5}
objects:
  - type: vessel
    name: bottle
    shape: art/potion.svg#inside
    back: art/potion.svg#back
    front: art/potion.svg#front
    form: round
    fill: {liquid: potion, amount: 70%}
    pivot: center
    at: {0.3s: [13, 0.8], 1.3s: {to: [8.5, 9], ease: in-out}, 3.2s: [8.5, 9], 4.2s: {to: [13, 0.8], ease: in-out}}
    angle: {0.7s: 0, 1.8s: {to: 86, ease: in-out}, 2.8s: 92, 3.8s: {to: 0, ease: in-out}}
  - {type: vessel, name: goblet, shape: coupe, at: [0, 0]}
