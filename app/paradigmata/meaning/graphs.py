"""The UNL graph that is left when the ants have done, and how it is written."""

import json
from typing import Any, NamedTuple


class Candidate(NamedTuple):
    key: str  # WordNet's sense key
    universal_word: str
    gloss: str
    share: float  # of the word's energy in the end, the clues included
    energies: list[float]  # over the cycles


class Node(NamedTuple):
    text: str
    token: int
    attributes: list[str]
    senses: list[Candidate]  # the chosen one, then its rivals; none for a word that WordNet lacks
    oscillates: bool

    @property
    def universal_word(self) -> str:
        return self.senses[0].universal_word if self.senses else self.text


class Relation(NamedTuple):
    name: str
    head: int  # places among the nodes
    dependant: int
    share: float  # among the rival attachments of its dependant
    chosen: bool


class Graph(NamedTuple):
    text: str
    nodes: list[Node]
    relations: list[Relation]

    @property
    def oscillates(self) -> bool:
        return any(node.oscillates for node in self.nodes)

    def as_record(self) -> dict[str, Any]:
        nodes = [node._asdict() | {"senses": [sense._asdict() for sense in node.senses]} for node in self.nodes]
        return {
            "text": self.text,
            "nodes": nodes,
            "relations": [each._asdict() for each in self.relations],
            "oscillates": self.oscillates,
        }

    def as_unl(self) -> str:
        names = [_unl_name(node, place + 1) for place, node in enumerate(self.nodes)]
        arcs = [f"{each.name}({names[each.head]}, {names[each.dependant]})" for each in self.relations if each.chosen]
        body = arcs or ["[W]", *names, "[/W]"]
        return "\n".join(["[S]", "{org:en}", self.text, "{/org}", "{unl}", *body, "{/unl}", "[/S]"])

    def as_dot(self) -> str:
        nodes = (f"  n{place} [label={_quoted(node.universal_word)}];" for place, node in enumerate(self.nodes))
        arcs = (f"  n{each.head} -> n{each.dependant} [label={each.name}];" for each in self.relations if each.chosen)
        return "\n".join(["digraph {", f"  label={_quoted(self.text)};", *nodes, *arcs, "}"])


def _unl_name(node: Node, number: int) -> str:
    word = node.universal_word if node.senses or node.text.isalnum() else json.dumps(node.text)
    attributes = "".join(f".@{attribute}" for attribute in node.attributes)
    return f"{word}:{number:02}{attributes}"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def write_graphs(graphs: list[Graph], format: str) -> str:
    if format == "json":
        return json.dumps({"sentences": [graph.as_record() for graph in graphs]}, ensure_ascii=False)
    return "\n".join(graph.as_dot() if format == "dot" else graph.as_unl() for graph in graphs)
