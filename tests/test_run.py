"""run.py's decisions. `.ci/run` puts it through a real installation."""

import importlib.util
import re
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture
def run(tmp_path):
    """run.py in a folder of its own, with the commands that it would have run in `ran`."""
    for name in ("run.py", "pyproject.toml", "constraints.txt"):
        (tmp_path / name).write_bytes((ROOT / name).read_bytes())
    spec = importlib.util.spec_from_file_location("run", tmp_path / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)

    def quietly(command, output=None):
        module.ran.append(str(command[-1]))
        module.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        module.PYTHON.touch()
        return "install" in command and module.offline

    module.ran, module.offline, module.quietly = [], False, quietly
    return module


def test_it_installs_only_what_is_missing_or_changed(run):
    for extra in ("test", "test", ""):
        run.install(extra)
    assert run.ran == [str(run.VENV), ".[test]", "src"]
    (run.ROOT / "constraints.txt").write_text("rich==1\n", encoding="utf-8")
    run.install("")
    assert run.ran[3:] == ["--version", ".", "src"]


def test_a_failed_installation_is_tried_again(run):
    run.offline = True
    with pytest.raises(SystemExit, match="failed"):
        run.install("")
    run.offline = False
    run.install("")
    assert run.ran.count(".") == 2


@pytest.mark.parametrize(
    ("words", "command"),
    [("", "serve"), ("--lan", "serve --lan"), ("roll 3d6", "roll 3d6"), ("--help", "--help")],
)
def test_with_no_command_it_serves(run, words, command):
    assert run.with_command(words.split()) == command.split()


def test_every_requirement_is_pinned_and_none_by_address():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = [
        *project["dependencies"],
        *(each for extra in project["optional-dependencies"].values() for each in extra),
    ]
    pins = (ROOT / "constraints.txt").read_text(encoding="utf-8")
    assert {re.match(r"[\w-]+", each)[0].lower() for each in wanted} <= set(re.findall(r"(?m)^([\w-]+)==", pins))
    assert "://" not in pins
