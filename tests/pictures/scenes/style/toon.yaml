# The toon style.
include: ../_styled.yaml
style: toon
