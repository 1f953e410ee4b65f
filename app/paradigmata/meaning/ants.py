"""The ant algorithm on a fuzzy graph.

Each sense is a nest whose ants carry its vector. An ant that reaches another nest gives it energy, the more the
nearer their vectors are. Elsewhere it tints the node's vector, which draws like ants after it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paradigmata.arrays import Floats, Ints
from paradigmata.corpus.hashing import mix
from paradigmata.jit import kernel, step

CYCLES, LIFE, COST, TINT = 300, 30, 0.1, 0.01
PHEROMONE, DECAY, FAINT = 0.1, 0.97, 0.01  # the paper gives no figures for these
WANDER = 0.01  # keeps a way open to a node whose vector is still null
SAMPLE = 10  # cycles between records of the energy

# The paper's DS: 1 - 2·angle/π, by the cosine in thousandths.
NEARNESS = 1 - 2 * np.arccos(np.linspace(0, 1, 1001)) / np.pi


class Habitat(NamedTuple):
    """The first nodes are the nests, each with one link, whose number is its own, to its lexical node."""

    cosines: NDArray[np.float32]  # between the nests' vectors
    energies: Floats  # at the start
    words: Ints  # each nest's lexical node; a word's nests are side by side
    starts: Ints  # where each node's ways begin
    neighbours: Ints
    links: Ints  # of each way
    excitations: Floats  # of each link, at the start
    groups: Ints  # rival links share a group, of which one always stays; -1 for a link that is never deleted


class AntResult(NamedTuple):
    energies: Floats  # [sample, nest]
    excitations: Floats  # [sample, link]; 0 once it is deleted


class Colony(NamedTuple):
    energies: Floats
    excitations: Floats
    cosines: NDArray[np.float32]  # [node, nest]. A node's vector is a sum of nests', so these say all that matters.
    ants: Ints  # [cycle of birth modulo LIFE, nest]: the node where that ant is, or -1
    chances: Floats
    state: NDArray[np.uint64]


@step
def sigmoid(energy: float) -> float:
    return float(np.arctan(energy) / np.pi + 0.5)


@step
def _random(colony: Colony) -> float:
    colony.state[0] = mix(colony.state[0])
    return float(colony.state[0] >> np.uint64(11)) / 2.0**53


@step
def _nearness(cosine: float) -> float:
    return float(NEARNESS[min(int(cosine * 1000), 1000)])


@kernel
def run_ants(habitat: Habitat, seed: int) -> AntResult:
    nests, nodes = len(habitat.energies), len(habitat.starts) - 1
    cosines = np.zeros((nodes, nests), np.float32)
    cosines[:nests] = habitat.cosines
    ants = np.full((LIFE, nests), -1, np.int64)
    colony = Colony(
        energies=habitat.energies.copy(),
        excitations=habitat.excitations.copy(),
        cosines=cosines,
        ants=ants,
        chances=np.empty(len(habitat.links) + 1),
        state=np.full(1, seed, np.uint64),
    )
    samples = CYCLES // SAMPLE + 1
    result = AntResult(np.empty((samples, nests)), np.empty((samples, len(habitat.excitations))))
    for cycle in range(CYCLES + 1):
        if cycle % SAMPLE == 0:
            result.energies[cycle // SAMPLE] = colony.energies
            result.excitations[cycle // SAMPLE] = colony.excitations
        _hatch(habitat, colony, ants[cycle % LIFE])
        _move_all(habitat, colony)
        _fade(habitat, colony)
    return result


@step
def _hatch(habitat: Habitat, colony: Colony, newborn: Ints) -> None:
    """The new ants take the places of those whose life is over. Each word has at least one."""
    hatched = False
    strongest = -1
    for nest in range(len(newborn)):
        newborn[nest] = -1
        if colony.excitations[nest]:
            if strongest < 0 or colony.energies[nest] > colony.energies[strongest]:
                strongest = nest
            if _random(colony) < sigmoid(colony.energies[nest]):
                newborn[nest] = nest
                hatched = True
                colony.energies[nest] -= COST
        is_last_of_word = nest + 1 == len(newborn) or habitat.words[nest + 1] != habitat.words[nest]
        if is_last_of_word:
            if not hatched:
                newborn[strongest] = strongest
                colony.energies[strongest] -= COST
            hatched = False
            strongest = -1


@step
def _move_all(habitat: Habitat, colony: Colony) -> None:
    nests = len(colony.energies)
    cosines = colony.cosines
    for age in range(LIFE):
        for home in range(nests):
            node = colony.ants[age, home]
            if node < 0:
                continue
            first = habitat.starts[node]
            total = 0.0
            for way in range(first, habitat.starts[node + 1]):
                if colony.excitations[habitat.links[way]]:
                    total += _nearness(cosines[habitat.neighbours[way], home]) + WANDER
                colony.chances[way - first] = total
            if total == 0:  # its nest has been cut off
                colony.ants[age, home] = -1
                continue
            drawn = _random(colony) * total
            way = first
            while colony.chances[way - first] <= drawn:
                way += 1
            node = habitat.neighbours[way]
            colony.ants[age, home] = node
            colony.excitations[habitat.links[way]] += PHEROMONE
            if node >= nests:
                scale = np.float32(1 / np.sqrt(1 + 2 * TINT * cosines[node, home] + TINT * TINT))
                for nest in range(nests):
                    cosines[node, nest] = (cosines[node, nest] + np.float32(TINT) * habitat.cosines[home, nest]) * scale
            elif habitat.words[node] != habitat.words[home]:  # rivals are no strangers, and give each other nothing
                colony.energies[node] += _nearness(cosines[node, home])


@step
def _fade(habitat: Habitat, colony: Colony) -> None:
    excitations, groups = colony.excitations, habitat.groups
    for link in range(len(excitations)):
        if excitations[link]:
            excitations[link] = max(excitations[link] * DECAY, FAINT / 2)
        if 0 < excitations[link] < FAINT and groups[link] >= 0:
            for rival in range(len(excitations)):
                if rival != link and groups[rival] == groups[link] and excitations[rival]:
                    excitations[link] = 0
