"""What a translator answers."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Method = Literal[
    "stored", "cube", "recursion", "word analogy", "adapted", "fragments", "nearest", "copied", "untranslated"
]
Pair = tuple[str, str]

LIKELY = 0.75
LIKELY_PAIR = 0.86  # for a pair of which both sides are generated
DOUBTFUL = 0.7  # the most confidence in a suggestion that has a known weakness


class Step(NamedTuple):
    """One step of a derivation: how `source` came to be translated as `target`, and from what.

    A cube's three supports are B, C and D in source : B :: C : D. A fragment's first is the stored pair that it
    was cut from, and the others fill its gaps.
    """

    source: str
    target: str
    kind: Literal["stored", "cube", "word analogy", "fragment", "joined", "word", "copied", "dropped", "nearest"]
    supports: tuple[Step, ...] = ()

    def as_record(self) -> dict[str, object]:
        return self._asdict() | {"supports": [support.as_record() for support in self.supports]}


@dataclass(frozen=True)
class Suggestion:
    text: str
    confidence: float  # about how much of it is right, from 0 to 1
    method: Method
    cubes: int = 0  # how many give it
    derivation: Step = field(default=Step("", "", "stored"), repr=False)
    unknown: tuple[str, ...] = ()  # words of the input that the corpus lacks, and that it holds as they were
    threshold: float = field(default=LIKELY, repr=False)  # the confidence from which it is likely

    @property
    def likely(self) -> bool:
        return self.confidence >= self.threshold

    def without_derivation(self) -> Suggestion:
        """For keeping many."""
        return Suggestion(self.text, self.confidence, self.method)

    def as_record(self) -> dict[str, object]:
        return vars(self) | {"likely": self.likely, "derivation": self.derivation.as_record()}
