# The diagram style.
include: ../_styled.yaml
style: diagram
