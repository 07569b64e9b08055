# A water-sort puzzle: tubes of coloured layers, and the moves that sort them.
#
#   pourtrait render sort.yaml -o out/sort.webm
#   pourtrait trace sort.yaml --at end
#
size: 720x720
camera: {pitch: 18}           # from above; 0 is from the side

liquids:
  red: "#f43f5e"
  blue: "#38bdf8"

objects:
  - &tube                     # names this map, for the other tubes to start from
    type: vessel
    name: a
    shape: tube
    size: [3.5, 14]
    at: [-7, 0]
    fill:                     # bottom first
      - {liquid: blue, amount: 22%, hidden: true}   # a "?" until it comes to the top
      - {liquid: red, amount: 44%}
  - <<: *tube
    name: b
    at: [0, 0]
    fill: [{liquid: red, amount: 44%}, {liquid: blue, amount: 44%}]
  - {<<: *tube, name: c, at: [7, 0], fill: {liquid: blue, amount: 22%}}

# Each pours the top layer, as far as there is room. Without `time`, it follows the one before.
actions:
  - {time: 0.4s, pour: b, into: c}
  - {pour: a, into: b, lift: 0.16s, travel: 0.35s, flow: 0.7s, return: 0.5s}
  - {pour: a, into: c, duration: 1.5s}
