# A caption, burnt in.
include: ../_small.yaml
captions: {0s: Half full}
caption_style: {size: 14}
objects:
  - {type: vessel, shape: cup, fill: 50%}
