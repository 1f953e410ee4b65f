from urllib.error import HTTPError

import pytest
from libretranslatepy import LibreTranslateAPI

from paradigmata.workspace.admin import accounts
from servers import Server

ADDRESS = "/libretranslate/phrases"


def test_a_real_client_is_served_with_a_token_as_its_key(workspace, monkeypatch):
    accounts.add_account(workspace, "Ann", "correct horse", is_admin=False)
    monkeypatch.setenv("PARADIGMATA_LOGIN", "true")
    server = Server()
    server.start()
    try:
        client = LibreTranslateAPI(server.url + ADDRESS, accounts.new_token(workspace, "Ann"))
        assert client.translate("I hate music.", "en", "fr") == "Je déteste la musique."
        assert [language["code"] for language in client.languages()] == ["en", "fr"]
        with pytest.raises(HTTPError, match="403"):
            LibreTranslateAPI(server.url + ADDRESS, "wrong").translate("I hate music.", "en", "fr")
        # With no key, a corpus that exists cannot be told from one that does not.
        own, other = (LibreTranslateAPI(server.url + path).languages() for path in (ADDRESS, "/libretranslate/none"))
        assert own == other
        assert {"en", "fr", "pt-BR"} <= {language["code"] for language in own}
    finally:
        server.stop()


def test_what_weblate_sends(client):
    def ask(texts, target):
        return client.post(f"{ADDRESS}/translate", json={"api_key": "", "q": texts, "source": "en", "target": target})

    assert ask(["test"], "de").json() == {"translatedText": ["test"]}
    assert ask(["I like tea.\n\n[X13X]", ""], "fr-CA").json() == {"translatedText": ["J'aime le thé.\n\n[X13X]", ""]}
    refused = ask(["I like tea."], "de")
    assert (refused.status_code, "It has en, fr" in refused.json()["error"]) == (400, True)


def test_alternatives_and_an_unnamed_source(client):
    answer = client.post(f"{ADDRESS}/translate", data={"q": "I hate music.", "target": "fr", "alternatives": 2}).json()
    assert (answer["translatedText"], len(answer["alternatives"])) == ("Je déteste la musique.", 2)
    assert answer["detectedLanguage"]["language"] == "en"
