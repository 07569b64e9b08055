# A value that follows its vessel, on a plate.
include: ../_small.yaml
duration: 0.5s
camera: {at: [3, 5], height: 14}
objects:
  - {type: vessel, name: cup, shape: cup, fill: {0s: 20%, 1s: 80%}}
  - {type: text, follow: cup, side: right, size: 16px, backdrop: "#0008", text: "{cup.fill:.1%}"}
