# A bottle fills a glass. The shortest way to a first video.
#
#   pourtrait preview pour.yaml -o out/pour.png
#   pourtrait render pour.yaml -o out/pour.mp4
#
# Lengths are in cm with y up, amounts in ml, and times in seconds. Any number may carry a unit.
size: 1280x720
style: glass                # or flat, toon, pixel, diagram
camera: {pitch: 15}         # degrees by which it looks down; 0 is from the side

liquids:
  wine: {color: "#b3123f"}  # quote a colour that starts with #

objects:
  - type: vessel
    name: bottle
    shape: bottle           # or cup, mug, flask, tube, a list of points, an SVG or PNG file...
    at: [-14, 0]            # the middle of its floor
    fill: {liquid: wine, amount: 70%}
  - {type: vessel, name: glass, shape: wine, at: [0, 0]}

# The program works out the move: it lifts, tips just enough, and puts the bottle back.
actions:
  - {time: 0.5s, pour: bottle, into: glass, amount: 150ml, duration: 4s}
