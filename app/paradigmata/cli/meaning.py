"""`meaning`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from paradigmata.cli.inputs import source, workspace
from paradigmata.cli.terminal import progress, say
from paradigmata.errors import InputError
lazy from paradigmata.formats.readers.senses import tagged_texts
lazy from paradigmata.formats.sheets import TextFile
lazy from paradigmata.meaning.graphs import write_graphs
lazy from paradigmata.meaning.reader import Options, Reader
lazy from paradigmata.workspace.meaning import reading, setup

app = typer.Typer()


@app.command()
def meaning(
    text: Annotated[str | None, typer.Argument(metavar="SENTENCE|setup", show_default=False)] = None,
    senses: Annotated[
        str | None, typer.Option(metavar="FILE.xml", help="Print a sense key for each of its instances.")
    ] = None,
    format: Literal["unl", "json", "dot"] = "unl",
    seed: Annotated[int, typer.Option(min=0, max=2**31, help="Of the ants' random moves.")] = 0,
    wordnet: Annotated[Path | None, typer.Option(help="For setup: a folder that holds WordNet 3.0.")] = None,
    parser: Annotated[Path | None, typer.Option(help="For setup: a folder that holds spaCy's en_core_web_sm.")] = None,
) -> None:
    """Print the UNL graph of an English sentence. "meaning setup" first gets what that needs.

    Example: paradigmata meaning "He watches the girl with a telescope."
    """
    if (text is None) == (senses is None):
        raise InputError("Give a sentence, or setup, or --senses FILE.xml.")
    if text == "setup":
        with progress("Starting") as report:
            setup.set_up(workspace(), wordnet, parser, report)
        return say("Meaning is set up.")
    reader = reading.reader(workspace())
    if text is not None:
        graphs = reader.read(text, Options(seed))
        print(write_graphs(graphs, format))
        if wavering := [node.text for graph in graphs for node in graph.nodes if node.oscillates]:
            say(f"The graph oscillates between senses of: {', '.join(wavering)}.")
        return None
    return _print_senses(reader, senses or "", seed)


def _print_senses(reader: Reader, name: str, seed: int) -> None:
    with source(name, "Nothing was piped in.") as file:
        texts = list(tagged_texts(TextFile(file, None)))
    if not any(sentence.ids for sentences in texts for sentence in sentences):
        raise InputError(f"{name} has no <instance> in a <sentence> of a <text>.")
    for sentences in texts:
        graphs = reader.read_tagged([(each.words, each.given) for each in sentences], Options(seed))
        for sentence, graph in zip(sentences, graphs, strict=True):
            keys = {node.token: node.senses[0].key for node in graph.nodes if node.senses}
            for token, instance in sentence.ids.items():
                if token in keys:
                    print(instance, keys[token])
                else:
                    say(f"WordNet has no sense for {instance}.")
