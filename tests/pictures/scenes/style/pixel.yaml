# The pixel style.
include: ../_styled.yaml
style: pixel
