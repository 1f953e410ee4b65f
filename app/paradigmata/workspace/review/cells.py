"""How a cell of a table, of the queue or of a list of suggestions stands. Pages show just what this says."""

from collections.abc import Sequence
from typing import NamedTuple

from paradigmata.analogy.text import matching_form
from paradigmata.formats.contents import Cells, ShownCell, TableExport
from paradigmata.store.corpora import StoredCorpus
from paradigmata.store.items import Item
from paradigmata.store.verdicts import Verdict
from paradigmata.workspace.review.notices import what_was_said, why_not_in_effect, with_full_stop
from paradigmata.workspace.review.reviewed import reviewed_corpus
from paradigmata.workspace.review.standings import Standings
from paradigmata.workspace.workspace import Scope, Workspace


class CellReview(NamedTuple):
    standing: str  # of the text that is shown; undecided if only other solutions are judged
    chain: list[str]  # a solution, then each text that it was corrected to; the last is shown
    subject: str  # what the reviewer's next verdict is on: the text shown or, if they wrote it, what they corrected
    draft: str  # what their next correction starts from
    own: list[str]  # the texts on which they have a verdict
    originals: list[str]  # the texts from outside the cell that they have corrected to the one shown
    colleagues: list[str]  # who else has one
    summary: str
    notice: str | None  # why their own does not take effect


def correction_chain(standings: Standings, item: Item) -> list[Item]:
    chain = [item]
    while (standing := standings.of(chain[-1])).status == "corrected":
        correction = standing.deciding[0]
        following = item.with_text(correction.correction)
        # A pair that was corrected in its other language is simply wrong in this one.
        if correction.item.language != item.language or any(following.key == each.key for each in chain):
            break
        chain.append(following)
    return chain


def cell_review(
    standings: Standings, solutions: Sequence[Item], reviewer: str, *, blind: bool = False
) -> CellReview | None:
    """None if no one has judged the cell or, for a `blind` second opinion, until this reviewer has."""
    if not any(solution.key in standings.by_key for solution in solutions):
        return None
    chains = [correction_chain(standings, solution) for solution in solutions]
    own = [(item.text, verdict) for chain in chains for item in chain if (verdict := standings.of(item).by(reviewer))]
    if blind and not own:
        return None
    chain, *also_chosen = _chosen(standings, chains, reviewer) or chains[:1]
    shown, standing = chain[-1], standings.of(chain[-1])
    last_correction = standings.of(chain[-2]).by(reviewer) if len(chain) > 1 else None
    wrote_it = last_correction is not None and matching_form(last_correction.correction) == matching_form(shown.text)
    on_shown = standing.by(reviewer)
    on_chain = [*standings.of(item).verdicts for item in chain]
    from_outside = [each for each in standing.corrections_to_it if each not in on_chain]
    on_others = [*standings.of(item).verdicts for other in also_chosen for item in other if item not in chain]
    given = on_chain + from_outside + on_others
    notices = (why_not_in_effect(verdict, standings) for text, verdict in reversed(own))
    return CellReview(
        standing="rejected" if standing.status == "corrected" else standing.status,
        chain=[item.text for item in chain],
        subject=chain[-2].text if wrote_it and not on_shown else shown.text,
        draft=on_shown.correction if on_shown and on_shown.correction else shown.text,
        own=[text for text, _ in own],
        originals=[each.item.text for each in from_outside if _is_own_correction(each, reviewer, shown)],
        colleagues=list(dict.fromkeys(each.reviewer for each in given if each.reviewer != reviewer or each.settles)),
        summary=" ".join(_described(verdict, reviewer, chain) for verdict in given),
        notice=next(filter(None, notices), None),
    )


def _chosen(standings: Standings, chains: list[list[Item]], reviewer: str) -> list[list[Item]]:
    """Those that end in an accepted or a disputed text. The reviewer's own choice comes first, then the accepted."""

    def rank(chain: list[Item]) -> tuple[bool, bool]:
        own = standings.of(chain[0]).by(reviewer)
        return not (own and own.verdict == "accepted"), standings.of(chain[-1]).status != "accepted"

    return sorted((chain for chain in chains if standings.of(chain[-1]).status in ("accepted", "disputed")), key=rank)


def _is_own_correction(verdict: Verdict, reviewer: str, shown: Item) -> bool:
    return verdict.reviewer == reviewer and not verdict.settles and verdict.item.language == shown.language


def _described(verdict: Verdict, reviewer: str, chain: list[Item]) -> str:
    who = "You" if verdict.reviewer == reviewer else verdict.reviewer
    about = next((item for item in chain if item.key == verdict.item.key), chain[-1])
    return with_full_stop(f"{who} {what_was_said(verdict, about)}{', and that settles it' if verdict.settles else ''}")


def cell_reviews(
    workspace: Workspace, corpus: StoredCorpus, cells: Sequence[Sequence[Item]], reviewer: str, *, blind: bool = False
) -> list[CellReview | None]:
    standings = reviewed_corpus(workspace, corpus).standings
    return [cell_review(standings, solutions, reviewer, blind=blind) for solutions in cells]


def table_reviews(
    workspace: Workspace, corpus: StoredCorpus, language: str, cells: Cells, reviewer: str = ""
) -> dict[str, CellReview]:
    """By the text of each cell that has been judged."""
    standings = reviewed_corpus(workspace, corpus).standings
    reviews = {}
    for row in cells if standings.by_key else ():
        for cell in row:
            texts = (cell.text, *cell.others)
            is_judged = any(((language, matching_form(text)),) in standings.by_key for text in texts)
            if is_judged and (review := cell_review(standings, [Item(language, text) for text in texts], reviewer)):
                reviews[cell.text] = review
    return reviews


def as_shown(reviews: dict[str, CellReview]) -> dict[str, ShownCell]:
    decided = ((text, review) for text, review in reviews.items() if review.standing != "undecided")
    return {text: ShownCell(review.standing, review.chain[-1]) for text, review in decided}


def reviewed_export(workspace: Workspace, scope: Scope, cells: Cells, title: str = "") -> TableExport:
    reviews = table_reviews(workspace, scope.corpus, scope.language, cells)
    return TableExport(cells, scope.language, title, as_shown(reviews))
