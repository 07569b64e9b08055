# For a game artist: a potion as a sprite sheet, with an idle loop and a bar of fill levels.
#
#   pourtrait preview artist.yaml -o out/potion-preview.png
#   pourtrait sheet artist.yaml -o out/potion.png
#   pourtrait sheet artist.yaml -o out/potion-parts.png --pass back,liquid,front --format godot4
#
size: 256x256                 # of one frame, before it is trimmed
fps: 24
duration: 4s
style: glass                  # or toon, pixel, flat
background: transparent
camera: {pitch: 15}           # from above; 0 is from the side

liquids:
  potion: {color: "#e8336d", bubbles: 0.8, waves: 0.7}

objects:
  - type: vessel
    name: flask
    shape: flask
    cork: true
    # To use your own art, draw the inside and the glass on one page:
    #   shape: bottle.svg#inside
    #   back: bottle.svg#back
    #   front: bottle.svg#front
    fill:
      liquid: potion
      amount: {2s: 75%, 4s: 0%}   # keyframes: from times to values

# Each clip is one animation of the sheet.
clips:
  idle: {from: 0s, to: 2s, loop: true}    # its last frame leads into its first
  level: {from: 2s, to: 4s, frames: 21}   # full to empty; the game picks a frame by health
