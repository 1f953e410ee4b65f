import pytest

from servers import Server


@pytest.fixture
def server():
    running = Server()
    running.start()
    yield running
    running.stop()


@pytest.fixture
def page(browser, server):
    with browser.new_context(base_url=server.url, viewport={"width": 1400, "height": 900}) as context:
        opened, errors = context.new_page(), []
        opened.on("pageerror", lambda error: errors.append(error))
        opened.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
        yield opened
        assert not errors
