import ast
from difflib import unified_diff

import pytest

import tenfoot
from tenfoot import kit
from tests.surface import record

EXAMPLES = sorted((record.HERE.parents[1] / "examples").rglob("*.py"))


@pytest.mark.parametrize("part", sorted({*record.PARTS, *(file.stem for file in record.HERE.glob("*.txt"))}))
def test_what_is_promised_is_as_recorded(part):
    recorded = (record.HERE / f"{part}.txt").read_text(encoding="utf-8").splitlines()
    changes = "\n".join(unified_diff(recorded, list(record.PARTS[part]()), "recorded", "now", n=0, lineterm=""))
    assert not changes, (
        f"If this only adds, run `python -m tests.surface.record`. If not, it breaks a promise.\n{changes}"
    )


def test_the_manual_names_everything_public():
    manual = record.MANUAL.read_text(encoding="utf-8")
    methods = [name for name in vars(tenfoot.Campaign) if not name.startswith("_")]
    names = [*tenfoot.__all__, *kit.__all__, *methods]
    assert [name for name in names if f"`{name}`" not in manual and f".{name}(" not in manual] == []


def test_the_examples_use_only_the_kit_and_its_promised_members():
    promised = record.listed_members("The kit")
    owners = {"kit": kit.__all__, "slots": promised["slots"], "kit.timing": promised["timing"]}
    owners |= {"table": promised["Table"], "fight": promised["Encounter"]}
    nodes = [node for file in EXAMPLES for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))]
    imported = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    assert {name for name in imported if name.startswith("tenfoot")} == {"tenfoot", "tenfoot.kit"}
    used = {(ast.unparse(node.value), node.attr) for node in nodes if isinstance(node, ast.Attribute)}
    assert [(owner, name) for owner, name in used if name not in owners.get(owner, [name])] == []
