import doctest
import re
from pathlib import Path

import typer

import paradigmata
from paradigmata import cli
from paradigmata.runtime.settings import Settings

DOCS = Path(__file__).parent.parent / "docs"


def manual(page):
    return (DOCS / page).read_text("utf-8")


def commands(group, path):
    for name, command in group.commands.items():
        yield from (
            commands(command, f"{path} {name}") if hasattr(command, "commands") else [(f"{path} {name}", command)]
        )


def test_every_command_is_documented_and_has_an_example():
    for name, command in commands(typer.main.get_command(cli.app), "paradigmata"):
        assert f"`{name}" in manual("command-line.md")
        assert f"Example: {name}" in command.help


def test_every_setting_name_and_path_is_documented(client):
    assert [
        name for name in Settings.model_fields if f"PARADIGMATA_{name.upper()}" not in manual("deployment.md")
    ] == []
    public = [*paradigmata.__all__, *client.get("/api/openapi.json").json()["paths"]]
    assert [name for name in public if name not in manual("library-and-api.md")] == []


def test_the_examples_run():
    assert doctest.testfile(str(DOCS / "library-and-api.md"), module_relative=False, encoding="utf-8").failed == 0


def test_the_glossarys_names_are_in_the_code():
    source = "".join(path.read_text("utf-8") for path in Path(paradigmata.__file__).parent.rglob("*.py"))
    assert set(re.findall(r"`(\w+)` \|$", manual("glossary.md"), re.MULTILINE)) <= set(re.findall(r"\w+", source))


def test_the_files_that_the_maintainers_guide_names_exist():
    paths = [
        path.as_posix()
        for folder in ("app", "benchmarks", "tests", "templates")
        for path in (DOCS.parent / folder).rglob("*")
    ]
    named = re.findall(r"`([\w/]+\.(?:py|html))`", manual("maintaining.md"))
    assert [name for name in named if not any(path.endswith(f"/{name}") for path in paths)] == []
