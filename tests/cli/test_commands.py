import gzip
import socket
import subprocess
import sys

import pytest

from samples import ENGLISH, PHRASES


def test_solve(run):
    assert run("solve", "walk", "walked", "talk")[:2] == (0, "talked\n")
    assert run("solve", "a", "b", "c") == (1, "", "No solution: a would occur −1 times.")


def test_a_bad_equation_costs_only_its_line(run):
    status, out, err = run("solve", stdin="\ufeffa\tab\tc\r\nonly two\tterms\n\nx\ty\tz\nwalk\twalked\ttalk")
    assert (status, out) == (1, "cb\n\n\n\ntalked\n")
    assert err.startswith("Line 2: An equation has three terms")


def test_a_table_from_stdin_needs_no_database(run, home):
    status, out, _ = run("table", "I like dogs.", "--view", "compact", stdin="\n".join(ENGLISH))
    assert (status, "*I hate music." in out, home.exists()) == (0, True, False)


def test_a_table_from_one_language_of_a_file(run, file):
    path = file("phrases.tsv.gz", gzip.compress(PHRASES.encode())).path
    out = run("table", "J'aime le thé.", "--corpus", path, "--language", "French", "--format", "tsv")[1]
    assert "Je déteste la musique." in out.replace("\n", "\t").split("\t")


def test_the_life_of_a_corpus(run, file):
    path = file("phrases.tsv", PHRASES).path
    assert "17 added, 0 duplicate" in run("corpus", "add", "mine", path)[1]
    assert "0 added, 17 duplicate" in run("corpus", "add", "mine", path)[1]
    assert "mine\t17 rows\ten (17), fr (17)" in run("corpus", "list")[1]
    assert run("corpus", "export", "mine")[1] == PHRASES
    run("corpus", "rename", "mine", "ours")
    for name in ("ours", "travel", "verbs"):
        assert run("corpus", "remove", name)[0] == 0
    assert run("corpus", "list")[1] == "conjugation\t258 rows\tfr (258)\n"


def test_verdicts_are_not_deleted_unasked(run, judge):
    judge("Ann", "I hate music.")
    assert "verdicts (1)" in run("corpus", "remove", "phrases")[2]
    assert run("corpus", "export", "phrases")[1] == PHRASES + "I hate music.\t\n"
    assert run("corpus", "export", "phrases", "--no-accepted")[1] == PHRASES
    assert run("corpus", "remove", "phrases", "--yes")[0] == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["table", "", "--corpus", "travel"], "seed is empty"),
        (["table", "a", "--corpus", "nope"], "no corpus named “nope”"),
        (["table", "a", "--corpus", "no/such.txt"], "no file no/such.txt"),
        (["table", "a", "--corpus", "travel", "--language", "de"], "It has en, fr, ja"),
        (["table", "a", "--corpus", "travel", "--filter", "["], "not a valid pattern"),
        (["table", "a"], "stdin is empty"),
        (["substrings", "missing.txt"], "missing.txt cannot be read"),
        (["solve", "a", "b"], "three terms"),
        (["corpus", "add", "x", "missing.txt"], "missing.txt cannot be read"),
    ],
)
def test_bad_input_names_its_cause(run, arguments, message):
    status, out, err = run(*arguments)
    assert (status, out, message in err) == (1, "", True)


def test_a_port_in_use(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in run("serve", "--port", taken.getsockname()[1])[2]


def test_help_loads_no_kernels():
    script = "import sys, paradigmata.cli; print({'numpy', 'numba', 'sqlalchemy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_other_methods(run, file):
    assert run("solve", "abc", "abd", "ijk", "--method", "edit", "--alphabet", "a-z")[1] == "ijl\n"
    assert run("substrings", file("a.txt", "ab\nc\n").path)[1] == "\ta\tb\tab\n"
    words = "walk\nwalks\ntalk\ntalks\n"
    assert run("analogies", stdin=words)[1] == "talk\ttalks\twalk\twalks\n"
    assert run("analogies", "--count", stdin=words)[1] == "1\n"
    assert len(run("clusters", stdin=words)[1].splitlines()) == 2


@pytest.mark.parametrize(
    ("first", "flag", "is_kept"), [("Énoncé\tSens", "--header", False), ("English\tFrench", "--no-header", True)]
)
def test_the_user_can_say_whether_there_is_a_header(run, first, flag, is_kept):
    assert run("corpus", "add", "new", "-", "--languages", "en,fr", flag, stdin=f"{first}\nGo on.\tVa.\n")[0] == 0
    assert run("corpus", "export", "new")[1].splitlines()[1:] == [first] * is_kept + ["Go on.\tVa."]


def test_a_stated_header_is_the_first_line_even_if_a_later_one_looks_like_one(run):
    lines = ["Go on.\tVa.", "English\tFrench", "Stop it.\tArrête."]
    run("corpus", "add", "new", "-", "--languages", "en,fr", "--header", stdin="\n".join(["Ours\tTheirs", *lines]))
    assert run("corpus", "export", "new")[1].splitlines()[1:] == lines
