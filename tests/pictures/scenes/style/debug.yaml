# The debug style.
include: ../_styled.yaml
style: debug
