def test_a_check_says_when_the_environment_names_no_campaign(cli, monkeypatch):
    assert cli.run("check odd.save --score 9").err == ""
    monkeypatch.setenv("TENFOOT_CAMPAIGN", "nowhere")
    done = cli.run("check odd.save --score 9")
    assert done.status == 0
    assert "nowhere, which holds no campaign" in done.err
