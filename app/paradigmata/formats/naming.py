"""Fitting the languages that the user gives to a sheet's columns."""

from collections.abc import Sequence
from statistics import fmean

from paradigmata.errors import InputError
from paradigmata.formats.cell_kinds import are_labels
from paradigmata.formats.columns import Plan
from paradigmata.formats.languages import is_variant_of, require_tag, without_region
from paradigmata.formats.roles import IGNORED, NOT_TEXT, UNSETTLED, is_language


def role_for(name: str) -> str:
    """A language may be given by any of its names."""
    word = name.strip().lower()
    return word if word in NOT_TEXT else require_tag(name) if word else UNSETTLED


def named_by_user(plan: Plan, given: list[str]) -> Plan:
    """Languages pick from the columns that are named already, and name the others in order."""
    if not plan.columns:
        return plan
    if not all(map(is_language, given)):
        return _in_order(plan, given)
    picked: dict[int, str] = {}
    rest = []
    for tag in given:
        found = {place: role for place, role in _columns_in(plan, tag, given).items() if place not in picked}
        picked |= found
        rest += [] if found else [tag]
    others = {place: IGNORED for place, role in enumerate(plan.roles) if role not in NOT_TEXT}
    if not rest:
        return plan.with_roles(others | picked)
    unsettled = [place for place in plan.places(UNSETTLED) if place not in picked]
    if len(unsettled) < len(rest):
        unsettled = [
            n for n, column in enumerate(plan.columns) if n in unsettled or (column.is_spare and n not in picked)
        ]
    if len(unsettled) < len(rest):
        return _too_many(plan, given, rest)
    chosen = _choose(plan, unsettled, rest)
    if titled := [f"{plan.columns[n].label(n)} as {tag}" for n, tag in chosen.items() if plan.columns[n].title]:
        plan = plan.noting(f"it was read with {', '.join(titled)}.") if len(unsettled) > 1 else plan
    # Naming only what the file leaves unnamed keeps the languages that it names.
    return plan.with_roles((others if picked else dict.fromkeys(unsettled, IGNORED)) | picked | chosen)


def _columns_in(plan: Plan, tag: str, given: list[str]) -> dict[int, str]:
    """The columns that a tag picks, and the tag that each then has."""
    assumed = {n: usual for n, (usual, _) in plan.sheet.assumed.items() if plan.roles[n] == UNSETTLED}
    named = {place: role for place, role in enumerate(plan.roles) if is_language(role)} | assumed
    if exact := [place for place, role in named.items() if role == tag]:
        return dict.fromkeys(exact, tag)
    free = {place: role for place, role in named.items() if role not in given}
    if narrower := {place: role for place, role in free.items() if is_variant_of(role, tag)}:
        # Two regions are never merged, and a script is never dropped.
        is_one = len(set(narrower.values())) == 1
        return {place: tag if is_one and without_region(role) == tag else role for place, role in narrower.items()}
    return {place: tag for place, role in free.items() if is_variant_of(tag, role)}


def _choose(plan: Plan, places: list[int], tags: list[str]) -> dict[int, str]:
    """The first columns get the tags, unless later ones look more like the text."""
    if len(tags) == 1 and take_turns(plan, places):
        return dict.fromkeys(places, tags[0])
    without_labels = [place for place in places if not are_labels(plan.columns[place].cells)]
    places = without_labels if len(without_labels) >= len(tags) else places
    lengths = [fmean([len(cell.encode()) for cell in plan.columns[place].cells] or [0]) for place in places]
    if min(lengths[: len(tags)]) * 2 < max(lengths[len(tags) :], default=0):
        plan.with_roles(dict.fromkeys(places, UNSETTLED)).check()
    return dict(zip(places, tags, strict=False))


def take_turns(plan: Plan, places: Sequence[int]) -> bool:
    """Whether no line fills two of these columns, as with the tiers of two speakers."""
    return all(sum(bool(cell) for n in places for cell in line.cells[n : n + 1]) <= 1 for line in plan.sample)


def _in_order(plan: Plan, given: list[str]) -> Plan:
    """One role for each column, or else for each that could be text."""
    texts = [place for place, role in enumerate(plan.roles) if role not in NOT_TEXT]
    if len(given) == len(texts) != len(plan.columns):
        return set_roles(plan, dict(zip(texts, given, strict=True)))
    if len(given) > len(plan.columns):
        raise InputError(_count_problem(plan, given))
    places = texts if len(given) < len(texts) else range(len(given))
    return set_roles(plan, dict.fromkeys(texts, IGNORED) | dict(zip(places, given, strict=False)))


def _too_many(plan: Plan, given: list[str], missing: list[str]) -> Plan:
    texts = [place for place, column in enumerate(plan.columns) if column.cells and not column.not_text]
    if plan.languages and (len(given) != len(texts) or len(plan.languages) == len(texts)):
        raise InputError(
            f"{plan.sheet.name} has no {' or '.join(missing)}: it names its languages as {', '.join(plan.languages)}. "
            "To say otherwise, give every column a language, or - to leave it out."
        )
    # The user's word also holds for a column that was left out for its title, such as Gloss.
    places = texts if len(texts) == len(given) else list(range(len(plan.columns)))
    if len(places) != len(given):
        raise InputError(_count_problem(plan, given))
    return set_roles(plan, dict(zip(places, given, strict=True)))


def _count_problem(plan: Plan, given: list[str]) -> str:
    count = sum(role not in NOT_TEXT for role in plan.roles)
    return (
        f"{len(given)} languages were given, but {plan.sheet.name} has {count} column{'s' * (count != 1)} of text."
        + " If commas or semicolons part its columns, choose the format “csv”." * (plan.sheet.format in ("text", "TSV"))
    )


def set_roles(plan: Plan, roles: dict[int, str]) -> Plan:
    for place, role in roles.items():
        column = plan.columns[place]
        if is_language(role) and column.not_text:
            raise InputError(
                f"In {plan.sheet.name}, {column.label(place)} holds {column.not_text}, so it cannot be text in {role}."
            )
    return plan.with_roles(roles)
