import pytest


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("und", ["undo"]),
        ("table ", ["list", "roll", "import"]),
        ("roll 3d6 --s", ["--seed"]),
        ("new x --rules od", ["odd"]),
        ("check odd.sa", ["odd.save"]),
        ("check odd.save --edge ", ["enhanced", "impaired"]),
        ("check odd.save --sc", ["--score"]),
        ("rules odd.lu", ["odd.luck"]),
        ("do end-enc", ["end-encounter"]),
        ("do --seed 1 damage Ad", ["Ada Grey"]),
        ('do damage "Ada G', ["Ada Grey"]),
        ("do save Ada\\ Grey wi", ["will"]),
        ("show a", ["Ada Grey"]),
        ("show --page best", ["bestiary"]),
        ("do --campaign nowhere ", []),
        ("table list ", []),
    ],
)
def test_tab_completes_commands_flags_rules_actions_and_names(game, line, wanted):
    assert game.json("completion bash", f"--line=tenfoot {line}") == wanted


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_each_shell_has_a_script_that_calls_back(cli, shell):
    assert f"completion {shell} --line=" in cli.text(f"completion {shell}")
