#!/usr/bin/env bash
# Checks the JSON Schema with a real validator: what the program takes passes, and mistakes do not.
set -euo pipefail
# shellcheck source=run
source ./run
need python3-jsonschema python3-yaml
mapfile -t scenes < <(find scenes src/cli/templates -name '*.yaml' | sort)
/usr/bin/python3 tests/ci/schema.py build/pourtrait "${scenes[@]}" "$@"
