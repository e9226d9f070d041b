import pytest
from litestar.testing import TestClient

from tenfoot.web.app import make_app
from tenfoot.web.library import Library

NOTE = {"action": "note", "args": {"text": "Hello"}}


@pytest.fixture
def library(tmp_path):
    library = Library(tmp_path)
    library.create("Game", "odd", sample=True)
    return library


@pytest.fixture
def stranger(library):
    with TestClient(make_app(library), base_url="http://127.0.0.1:8010") as client:
        yield client


@pytest.fixture
def referee(stranger, library):
    stranger.headers["Authorization"] = f"Bearer {library.key()}"
    return stranger


@pytest.mark.parametrize("path", ["/", "/c/game", "/c/game?key=guess", "/api/c/game/state", "/api/c/game/events"])
def test_nothing_opens_without_the_key(stranger, path):
    assert stranger.get(path).status_code == 401


def test_another_site_is_refused_even_with_the_key(referee):
    assert referee.post("/api/c/game/do", json=NOTE, headers={"Origin": "http://127.0.0.1:9"}).status_code == 403
    assert referee.get("/", headers={"Host": "tenfoot.example"}).status_code == 403


def test_the_api_does_undoes_and_explains(referee):
    assert referee.post("/api/c/game/do", json=NOTE).json()["entries"][0]["text"] == "Hello"
    assert referee.post("/api/c/game/undo").json() == {"title": "Note: Hello"}
    refused = referee.post("/api/c/game/do", json={"action": "nte"})
    assert (refused.status_code, "Did you mean “note”" in refused.json()["error"]) == (400, True)


def test_a_request_past_a_megabyte_is_refused(referee):
    assert referee.post("/api/c/game/do", json={"action": "note", "args": {"text": "x" * 1_000_001}}).status_code == 413


@pytest.mark.parametrize("title", ["../../out", "Game", "", "???", "x" * 500])
def test_a_new_campaign_stays_in_the_library_and_overwrites_nothing(referee, library, title):
    made = referee.post("/api/campaigns", json={"rules": "odd", "title": title}).json()
    assert referee.get(made["href"]).status_code == 200
    assert len(library.folders()) == 2


def test_the_party_prints(referee):
    assert referee.get("/c/game/print").content.startswith(b"%PDF")
