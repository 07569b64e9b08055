# Styles of type, and wrapped lines.
include: ../_small.yaml
objects:
  - {type: text, screen: center, size: 17, width: 170px, text: "**Bold**, *italic*, H_{2}O, cm^{3} and [gold](gold): Привет, αβγ"}
