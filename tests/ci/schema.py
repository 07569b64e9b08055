"""Validates the scenes named as arguments against the schema on stdin."""

import json
import sys

import jsonschema
import yaml

MISTAKES = [
    "objets: []",
    "fps: fast",
    "duration: -1",
    "style: shiny",
    "objects: [{type: vesel}]",
    "objects: [{shape: cup}]",
    "objects: [{type: vessel, angel: 40}]",
    "objects: [{type: vessel, shape: kettle}]",
    "objects: [{type: vessel, at: [1, 2, 3]}]",
    "objects: [{type: vessel, angle: {soon: 40}}]",
    "objects: [{type: vessel, angle: {1s: {to: 40, ease: wobble}}}]",
    "objects: [{type: vessel, fill: [{liquid: oil}]}]",
    "objects: [{type: tower, rows: 201}]",
    "objects: [{type: tower, glass: {rows: 2}}]",
    "objects: [{type: pipe}]",
    "liquids: {goo: {colour: red}}",
    "actions: [{pour: a}]",
]


def as_json(text: str) -> object:
    return json.loads(json.dumps(yaml.load(text, Loader=yaml.CSafeLoader)))


def main(paths: list[str]) -> int:
    schema = json.load(sys.stdin)
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    faults = [f"accepted: {text}" for text in MISTAKES if validator.is_valid(as_json(text))]
    for path in paths:
        with open(path, encoding="utf-8") as file:
            error = jsonschema.exceptions.best_match(validator.iter_errors(as_json(file.read())))
        if error:
            faults.append(f"{path}: {list(error.absolute_path)}: {error.message}")
    print("\n".join(faults) or f"{len(paths)} scenes pass, and {len(MISTAKES)} mistakes fail")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
