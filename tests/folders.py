"""What output folders hold."""

import json
from pathlib import Path


def stored(tables):
    return {path.name: path.read_bytes() for path in Path(tables.run_folder).glob("*.avro")}


def counts(tables):
    """Examples name their files, so they differ wherever those do."""
    return {name: data for name, data in stored(tables).items() if not name.startswith("examples")}


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def visible(folder):
    return {path.name for path in folder.iterdir() if not path.name.startswith(".")}


def summary(folder):
    return json.loads((folder / "run-summary.json").read_text())


def assert_same(tables, fresh, ignored_fields=()):
    """In all but when and where they were made."""
    assert stored(tables) == stored(fresh) != {}
    for field in vars(fresh.manifest).keys() - {
        "folder",
        "previous_folder",
        "created",
        *ignored_fields,
    }:
        assert getattr(tables.manifest, field) == getattr(fresh.manifest, field), field
