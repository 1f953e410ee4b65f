"""Long lists, a page at a time."""

import math
from typing import NamedTuple, Self


class Paging(NamedTuple):
    number: int  # from 1
    size: int
    total: int

    @classmethod
    def within(cls, number: int, size: int, total: int) -> Self:
        """The last page stands in for any past it."""
        return cls(min(number, cls(number, size, total).pages), size, total)

    @property
    def pages(self) -> int:
        return max(1, math.ceil(self.total / self.size))

    @property
    def span(self) -> slice:
        return slice((self.number - 1) * self.size, self.number * self.size)

    @property
    def first(self) -> int:
        return (self.number - 1) * self.size + 1

    @property
    def last(self) -> int:
        return min(self.number * self.size, self.total)
