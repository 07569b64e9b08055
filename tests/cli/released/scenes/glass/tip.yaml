# Release 0.1.0 stored ../../goldens from this file, with
#   pourtrait test scenes --golden goldens --update --at 250ms,end
# Neither may change. Nothing is in view, so that every version and library draws the same pixels.
size: 16x12
fps: 10
duration: 1s
style: flat
background: '#204060'
camera: {at: [500, 500], height: 10}
objects:
  - {type: vessel, name: golden, shape: box, size: [6, 10], fill: 50%, angle: {0s: 0, 1s: 40}}
