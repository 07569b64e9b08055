# The glass style.
include: ../_styled.yaml
style: glass
