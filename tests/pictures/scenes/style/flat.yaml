# The flat style.
include: ../_styled.yaml
style: flat
