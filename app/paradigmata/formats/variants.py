"""Keeping a language's variants apart, within a file and across imports."""

from collections.abc import Collection

from paradigmata.errors import InputError
from paradigmata.formats.columns import Plan
from paradigmata.formats.languages import language_name, tag_for, tag_for_code, without_region
from paradigmata.formats.naming import take_turns
from paradigmata.formats.options import ReadOptions, Variants
from paradigmata.formats.roles import is_language


class VariantsError(InputError):
    def __init__(self, question: str) -> None:
        super().__init__(f"{question} Answer with --variants same or --variants apart.")
        self.question = question


def settled(plan: Plan, options: ReadOptions) -> Plan:
    """The plan with the tags under which its columns are stored."""
    asked = {tag_for(name) for name in options.languages}
    tags = {tag: _stored_tag(tag, plan, options.existing, options.variants, tag in asked) for tag in plan.languages}
    plan = plan.with_roles({place: tags[role] for place, role in enumerate(plan.roles) if is_language(role)})
    for tag in plan.languages:
        if len(places := plan.places(tag)) > 1 and not take_turns(plan, places):
            private = "" if "x-" in tag else "-x"
            plan = plan.with_roles({place: f"{tag}{private}-{n}" for n, place in enumerate(places[1:], 2)})
    return plan


def _stored_tag(tag: str, plan: Plan, existing: Collection[str], answer: Variants | None, is_asked: bool) -> str:
    if same := next((each for each in existing if tag in (each, tag_for_code(each))), None):
        return same
    base = without_region(tag)
    stored = [each for each in existing if without_region(each) == base]
    is_alone = sum(without_region(each) == base for each in plan.languages) == 1
    # Translation tools must name a region, and write en-US for English of no particular kind.
    if tag == "en-US" and plan.sheet.forces_regions and is_alone and not is_asked and stored in ([], ["en"]):
        return "en"
    if not stored or (tag != base and base not in stored) or answer == "apart":
        return tag
    other = base if tag != base else stored[0]
    if not is_alone and other in plan.languages:  # the file itself tells them apart
        return tag
    if tag == base and len(stored) > 1:
        raise InputError(
            f"{plan.sheet.name} has {tag}, and the corpus has {' and '.join(stored)}. Say which it is, "
            f"as in --languages {','.join(stored[0] if each == tag else each for each in plan.languages)}."
        )
    if answer == "same" and not is_alone:
        raise InputError(f"{plan.sheet.name} has several kinds of {base}. Name the one that is the corpus's as {base}.")
    is_assumed = any(tag == usual for usual, _ in plan.sheet.assumed.values())
    if answer == "same" or (tag == base and (is_asked or is_assumed)):
        return other
    raise VariantsError(
        f"{plan.sheet.name} has {language_name(tag)}, {tag}, and the corpus has {language_name(other)}, {other}. "
        "Are they the same?"
    )
