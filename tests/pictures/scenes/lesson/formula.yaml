# A fraction, a root and scripts.
include: ../_small.yaml
objects:
  - {type: text, screen: center, size: 19, text: '$v = \sqrt{2gh} + \frac{\pi r^2}{3}$'}
