# For CI: a small, quick scene whose frames are the same on every machine.
#
#   pourtrait test ci.yaml --golden golden --update
#   pourtrait test ci.yaml --golden golden --report out/report --junit out/junit.xml
#   pourtrait trace ci.yaml --at end
#
# Commit the folder `golden`. The second command exits with 1 if any pixel has changed.
version: 1                  # of the scene format
size: 320x180
fps: 10
duration: 2s
seed: 1
style: flat                 # exact colours, and no decoration
physics: ideal              # level surfaces, so the trace follows the textbook
background: "#101828"
camera: {at: [-5, 7], height: 28}   # fixed, so that a new object does not move the others

vars:
  tilt: 50deg               # another case, with no second file: --set vars.tilt=70

objects:
  - type: vessel
    name: cup
    shape: box
    size: [8, 10]
    at: [2, 6]
    pivot: [-4, 0]
    fill: 80%
    angle: {0s: 0, 1.5s: $tilt}
  - {type: vessel, name: tray, shape: box, size: [20, 4], at: [-8, -4]}
