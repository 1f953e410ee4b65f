"""Whether four strings form an analogy."""

import numpy as np

from paradigmata.analogy.distance import holds, new_scratch
from paradigmata.analogy.symbols import Strings, highest_of, string
from paradigmata.analogy.text import Unit
from paradigmata.analogy.units import alphabet_for
from paradigmata.arrays import Flags, Ints
from paradigmata.jit import kernel


def is_analogy(a: str, b: str, c: str, d: str, *, unit: Unit = "character") -> bool:
    """Whether a : b :: c : d holds.

    >>> is_analogy("walk", "walked", "talk", "talked")
    True
    """
    strings = alphabet_for(unit).pack([a, b, c, d])
    return bool(which_hold(strings, np.array([[0, 1, 2, 3]]))[0])


@kernel
def which_hold(strings: Strings, quadruples: Ints) -> Flags:
    scratch = new_scratch(highest_of(strings))
    verdicts = np.empty(len(quadruples), np.bool_)
    for row in range(len(quadruples)):
        a, b, c, d = quadruples[row]
        verdicts[row] = holds(string(strings, a), string(strings, b), string(strings, c), string(strings, d), scratch)
    return verdicts
