"""What a corpus shows of its own paradigms."""

from collections.abc import Sequence

from paradigmata.analogy.symbols import Strings, unpack
from paradigmata.arrays import Flags
from paradigmata.corpus.hashing import places_in
from paradigmata.scoring.ends import count_ends, ends_together
from paradigmata.scoring.forms import FormSignals, form_signals
from paradigmata.scoring.orders import orders_of
from paradigmata.scoring.precedents import Precedents, precedents_of


class ParadigmModel:
    def __init__(self, sentences: Sequence[str]) -> None:
        """The sentences must be distinct in their matching forms."""
        self.orders = orders_of(sorted(sentences))  # so that their order has no say in what is sampled
        self._ends = count_ends(self.orders.strings)

    def __len__(self) -> int:
        return self.orders.strings.size

    def __getitem__(self, number: int) -> str:
        symbols, starts = self.orders.strings
        return unpack(symbols[starts[number] : starts[number + 1]])[0]

    @property
    def nbytes(self) -> int:
        return self.orders.nbytes + self._ends.nbytes

    def holds(self, texts: Strings) -> Flags:
        return places_in(self.orders.strings, self.orders.table, texts) >= 0

    def read(self, texts: Strings) -> tuple[Precedents, FormSignals]:
        """The evidence for each text, as if the corpus did not have it."""
        numbers = places_in(self.orders.strings, self.orders.table, texts)
        found = precedents_of(self.orders, texts, numbers)
        return found, form_signals(found, ends_together(self._ends, texts, numbers >= 0))
