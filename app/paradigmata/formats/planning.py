"""The one rule for columns.

A column is text in a language only if the user, the format, its title or the file's name says so, or if it is the only
one that could be. Any other that could be text is left unsettled, so that the user is asked.
"""

from collections.abc import Sequence
from itertools import islice

from paradigmata.formats import cell_kinds
from paradigmata.formats.columns import SAMPLE_LINES, Column, Plan
from paradigmata.formats.file_names import languages_in_file_name
from paradigmata.formats.headers import comment_lines, header_place
from paradigmata.formats.language_columns import split_by_language
from paradigmata.formats.languages import UNKNOWN, is_variant_of, tag_for, without_region
from paradigmata.formats.naming import named_by_user, role_for
from paradigmata.formats.options import ReadOptions
from paradigmata.formats.paradigm_sheets import as_labelled_forms
from paradigmata.formats.roles import COUNT, CREDIT, FEATURES, IGNORED, LEMMA, NOT_TEXT, UNSETTLED, is_language
from paradigmata.formats.sheets import Line, Sheet
from paradigmata.formats.titles import common_role, language_of


def plans_for(sheets: Sequence[Sheet], options: ReadOptions) -> list[Plan]:
    given = [role_for(name) for name in options.languages]
    is_lexicon = options.format == "lexicon"
    if is_lexicon or (len(given) < 2 and not options.likely and options.has_header is not False):
        sheets = [as_labelled_forms(sheet, is_asked_for=is_lexicon) or sheet for sheet in sheets]
    drafts = [_as_the_file_says(sheet, given, options.has_header) for sheet in sheets]
    parallel = {plan.sheet.workbook for plan in drafts if len(plan.languages) > 1} - {""}
    plans = []
    for plan in drafts:
        if plan.sheet.workbook in parallel and not plan.languages:
            left_out = plan.with_roles(dict.fromkeys(range(len(plan.columns)), IGNORED))
            plans.append(left_out.noting("it names no language, as other sheets do, so it was left out."))
        else:
            plans.append(named_by_user(plan, given) if given else _assumed(plan, options))
    return [_noting_encoding(plan, options)._replace(likely=tuple(options.existing)) for plan in plans]


def _noting_encoding(plan: Plan, options: ReadOptions) -> Plan:
    """The older encodings can only be told apart by which letters are likelier."""
    encoding = plan.sheet.encoding
    if options.encoding or not encoding or encoding.lower().startswith("utf"):
        return plan
    return plan.noting(f"it was read as {encoding}. If its letters look wrong, name another encoding.")


def _as_the_file_says(sheet: Sheet, given: list[str], has_header: bool | None) -> Plan:
    filled = (line for line in sheet.lines() if any(cell.strip() for cell in line.cells))
    sample = [
        Line(line.number, [cell.strip().strip("\ufeff") for cell in line.cells])
        for line in islice(filled, SAMPLE_LINES)
    ]
    in_name = [tag for count in range(1, 5) for tag in languages_in_file_name(sheet.file_name, count)]
    expected = {*filter(is_language, given), *in_name}
    titles, header = sheet.titles, 0
    if sheet.may_have_header and (place := header_place(sample, expected, has_header)) is not None:
        titles, header, sample = sample[place].cells, sample[place].number, sample[place + 1 :]
    elif has_header and sample and sheet.is_lines:
        header, sample = sample[0].number, sample[1:]
    elif sheet.may_have_header and has_header is None and (comments := comment_lines(sample)):
        header, sample = sample[comments - 1].number, sample[comments:]
    width = max([len(titles or ()), *(len(line.cells) for line in sample)])
    columns = []
    for place, title in enumerate([*(titles or ()), *[""] * width][:width]):
        cells = [line.cells[place] for line in sample if place < len(line.cells) and line.cells[place]]
        role = sheet.roles.get(place)
        columns.append(
            Column(title, role, cells)
            if role
            else _column(title, cells, len(sample), expected, bool(header and titles))
        )
    plan = _with_some_text(Plan(sheet, columns, header, sample))
    plan = _with_spare_columns(_with_count(_with_lemma(plan)))
    if by_language := split_by_language(plan):
        return _as_the_file_says(by_language, given, None)
    is_certain = has_header or len(plan.languages) >= min(2, len(columns)) or "count" in (titles or ())
    if header and not is_certain:
        plan = plan.noting(f"line {header} was taken for the columns' titles.")
    return _named_by_file_name(plan, given)


def _column(title: str, cells: list[str], lines: int, expected: set[str], has_header: bool) -> Column:
    usual, tag = common_role(title), language_of(title)
    if usual == UNSETTLED and tag_for(title) in expected:
        tag = tag_for(title)
    if cell_kinds.are_credits(cells) or (
        usual and usual in NOT_TEXT and not (usual == COUNT and _are_no_counts(cells))
    ):
        return Column(title, usual if usual and usual in NOT_TEXT else CREDIT, cells, cell_kinds.why_not_text(cells))
    if tag and not (len(cells) > 5 and cell_kinds.are_numbers(cells)):  # a memory may start with a few numbers
        return Column(title, tag, cells)
    if cell_kinds.are_features(cells):
        return Column(title, FEATURES, cells, "features")
    if not_text := cell_kinds.why_not_text(cells):
        return Column(title, IGNORED, cells, "" if cell_kinds.may_be_glosses(cells) else not_text)
    if usual == UNSETTLED:
        return Column(title, UNSETTLED if cells or lines > SAMPLE_LINES * 0.9 else IGNORED, cells)
    if not title and not has_header:
        return Column(title, UNSETTLED if len(cells) * 10 > lines else IGNORED, cells)
    return Column(title, IGNORED, cells, is_spare=not usual and len(cells) * (10 if title else 2) > lines)


def _are_no_counts(cells: list[str]) -> bool:
    return sum(cell_kinds.whole_number(cell) is None for cell in cells) * 10 > len(cells)


def _with_some_text(plan: Plan) -> Plan:
    """Where nothing else could be the text, a language's column of numbers is, and so is a column of lemmas."""
    if any(column.role not in NOT_TEXT or column.is_spare for column in plan.columns):
        return plan
    named = {n: tag for n, column in enumerate(plan.columns) if (tag := language_of(column.title))}
    titled = {n: UNSETTLED for n, column in enumerate(plan.columns) if column.cells and not column.not_text}
    lone = {0: UNSETTLED} if len(plan.columns) == 1 else {}
    roles = named or dict.fromkeys(plan.places(LEMMA), UNSETTLED) or titled or lone
    columns = [
        column._replace(role=roles[n], not_text="") if n in roles else column for n, column in enumerate(plan.columns)
    ]
    return plan._replace(columns=columns)


def _with_lemma(plan: Plan) -> Plan:
    """A UniMorph table that a spreadsheet has saved again has no titles, and keeps its order."""
    is_unimorph = not plan.header and plan.roles == [UNSETTLED, UNSETTLED, FEATURES]
    return plan.with_roles({0: LEMMA}) if is_unimorph else plan


def _with_count(plan: Plan) -> Plan:
    """Numbers beside a list of words, with no common title, are their counts."""
    texts = [column for column in plan.columns if column.role not in NOT_TEXT or column.is_spare]
    counts = [
        place
        for place, column in enumerate(plan.columns)
        if column.not_text and not common_role(column.title) and cell_kinds.are_counts(column.cells)
    ]
    is_word_list = len(texts) == 1 and all(map(cell_kinds.could_be_term, texts[0].cells))
    return (
        plan.with_roles({counts[0]: COUNT}) if is_word_list and len(counts) == 1 and COUNT not in plan.roles else plan
    )


def _with_spare_columns(plan: Plan) -> Plan:
    """An unknown title may be a language that has no tag. It is asked about unless two columns of text are known."""
    if sum(role not in NOT_TEXT for role in plan.roles) > 1:
        return plan
    return plan.with_roles({place: UNSETTLED for place, column in enumerate(plan.columns) if column.is_spare})


def _named_by_file_name(plan: Plan, given: list[str]) -> Plan:
    unsettled, bases = plan.places(UNSETTLED), {*map(without_region, plan.languages)}
    for count in (len(unsettled) + len(plan.languages), len(unsettled)):
        in_name = languages_in_file_name(plan.sheet.file_name, count)
        tags = [tag for tag in in_name if without_region(tag) not in bases]
        known = [*tags, *plan.languages]
        agrees = all(any(each == tag or is_variant_of(each, tag) for each in known) for tag in given)
        if tags and len(tags) == len(unsettled) and agrees:
            return plan.with_roles(dict(zip(unsettled, tags, strict=True)))
    return plan


def _assumed(plan: Plan, options: ReadOptions) -> Plan:
    """With no word from the user, only what cannot go wrong unseen."""
    existing = options.existing
    for place, (tag, note) in plan.sheet.assumed.items():
        fits = not existing or any(each == tag or is_variant_of(each, tag) for each in existing)
        if plan.columns[place].role == UNSETTLED and fits:
            plan = plan.with_roles({place: tag}).noting(note)
    unsettled = plan.places(UNSETTLED)
    if plan.languages or not unsettled:
        return plan
    if len(options.likely) == len(unsettled):
        return plan.with_roles(dict(zip(unsettled, options.likely, strict=True)))
    if len(unsettled) == 1 and len(existing) == 1:
        [only] = existing
        plan = plan.with_roles({unsettled[0]: only})
        return plan if only == UNKNOWN else plan.noting(f"it names no language, so it joined the corpus's {only}.")
    if len(unsettled) == 1 and (not existing or UNKNOWN in existing):
        return plan.with_roles({unsettled[0]: UNKNOWN}).noting("it names no language, so its text is stored as und.")
    return plan
