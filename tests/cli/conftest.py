import json
import shlex
from dataclasses import dataclass

import pytest

from tenfoot.cli import main


@dataclass
class Done:
    status: int
    out: str
    err: str


class CommandLine:
    """`tenfoot`, in this process."""

    def __init__(self, capsys):
        self._capsys = capsys

    def run(self, line, *more):
        status = main([*shlex.split(line), *map(str, more)])
        return Done(status, *self._capsys.readouterr())

    def text(self, line, *more):
        done = self.run(line, *more)
        assert done.status == 0, done.err
        return done.out

    def json(self, line, *more):
        return json.loads(self.text(line, *more, "--json"))

    def refusal(self, line, *more):
        done = self.run(line, *more)
        assert (done.status, done.out) == (2, "")
        return done.err


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    for name in ("TENFOOT_CAMPAIGN", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.chdir(tmp_path)
    return CommandLine(capsys)


@pytest.fixture
def game(cli):
    """The same, in the folder of a campaign with one character."""
    cli.text("new . --rules odd --name Keep")
    cli.text("do add-character 'Ada Grey' --figures HP=6,Strength=12,Dexterity=12,Will=12")
    return cli
