def test_any_rule_is_read_by_its_name_whoever_it_credits(game, tmp_path):
    (tmp_path / "house-rules.toml").write_text('[checks.Toss]\ndice = "1d2"\noutcomes.Heads = {}')
    one_of_each = {rule["name"].partition(".")[0]: rule["name"] for rule in game.json("rules odd")}
    assert {"odd", "house", "travel"} <= set(one_of_each)
    assert [game.json("rules", name)[0]["name"] for name in one_of_each.values()] == list(one_of_each.values())
    assert "“odd.save”" in game.refusal("rules odd.svae")
