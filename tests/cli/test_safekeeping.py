import json
import os
import subprocess
import sys

import pytest


def test_backup_restore_doctor_export_and_import(game):
    backup = game.json("backup")["backup"]
    game.text("do note Later")
    assert "by-hand" in game.text("restore")
    assert "before-restore" in game.json("restore", backup)["kept"]
    assert "Later" not in game.text("log")
    assert "Every page reads" in game.text("doctor")
    game.text("import", game.json("export campaign")["file"], "copy")
    assert game.json("show --campaign copy") == game.json("show")


def test_a_damaged_campaign_says_how_to_get_it_back_and_then_how_far_back_that_is(game, tmp_path):
    game.text("do note The bridge is out")
    game.text("backup")
    (tmp_path / "campaign.sqlite").write_bytes(b"Dear diary")
    assert "`tenfoot restore latest`" in game.refusal("show")
    assert "The last thing done in it: Note" in game.text("restore latest")
    assert "The bridge is out" in game.text("log")
    assert "would not open" in game.text("restore").splitlines()[0]


@pytest.mark.parametrize(
    "line",
    [
        "export journal --out",
        "export characters --csv --out",
        "export tables --out",
        "export loose-ends --out",
        "export campaign --out",
        "print --pdf",
        "chart 1d6 --svg",
    ],
)
def test_no_command_writes_over_a_file_of_another_kind(game, tmp_path, line):
    (tmp_path / "novel.odt").write_bytes(b"Chapter 1")
    for name in ("campaign.sqlite", "house-rules.toml", "novel.odt"):
        before = (tmp_path / name).read_bytes()
        assert "Give" in game.refusal(line, name)
        assert (tmp_path / name).read_bytes() == before


def test_the_journal_is_searched_by_all_the_words_and_keeps_its_secrets(game):
    for note in ("'Zoë has the silver key'", "'A key of iron'", "'The silver key is cursed' --secret"):
        game.text(f"do note {note}")
    assert len(game.json("log --search 'KEY silver'")) == 2
    assert [each["text"] for each in game.json("log --search ZOË")] == ["Zoë has the silver key"]
    assert [each["text"] for each in game.json("log --search key --player --last 1")] == ["A key of iron"]
    assert "No entry" in game.text("log --search %")


def test_commands_work_where_the_locale_is_ascii(tmp_path):
    """Any file opened with the locale's encoding is an error, even one that happens to hold only ASCII."""
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": ""}
    lines = [
        "new Zoë --rules bx --sample",
        "do add-character Zoë --campaign Zoë",
        "do note Zoë→龍 --campaign Zoë",
        "show --campaign Zoë",
        "export characters Zoë --campaign Zoë",
        "print --pdf Zoë/fiché.pdf --campaign Zoë",
        "export journal --out Zoë/récit.md --campaign Zoë",
        "export campaign --campaign Zoë",
        "import Zoë.tenfoot copié",
        "doctor --campaign copié",
        "log --json --last 1 --campaign copié",
    ]
    code = "import sys, tenfoot.cli; sys.exit(any(tenfoot.cli.main(line.split()) for line in sys.argv[1:]))"
    command = [sys.executable, "-X", "warn_default_encoding", "-W", "always::EncodingWarning", "-c", code, *lines]
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | plain, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr
    assert not [
        line for line in done.stderr.splitlines() if b"EncodingWarning" in line and b"site-packages" not in line
    ]
    assert json.loads(done.stdout.splitlines()[-1])[0]["text"] == "Zoë→龍"
    assert "Zoë→龍" in (tmp_path / "copié" / "récit.md").read_text(encoding="utf-8")
