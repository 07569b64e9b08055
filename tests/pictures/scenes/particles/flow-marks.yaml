# Colour by speed with its legend, streamlines, and a cut under the floor's first centimetre.
size: 320x200
duration: 0.3s
style: flat
cut_below: 1
particles: {spacing: 0.4, color_by: speed, streamlines: true}
objects:
  - {type: vessel, shape: box, size: [40, 24], particles: true}
  - {type: blob, size: [16, 18], at: [-12, 9]}
