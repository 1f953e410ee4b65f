import math
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import obvious
from obvious import strings
from paradigmata import Corpus, InputError
from paradigmata.analogy.symbols import pack
from paradigmata.scoring.ngrams import LOG_PROBABILITY, count_ngrams, ngram_scores
from samples import ENGLISH


def found(corpus, seed):
    listed = [(*sorted((b, c)), d) for b, c, d in corpus.analogies(seed)]
    assert len(listed) == len(set(listed))
    return set(listed)


@given(strings(longest=3), st.lists(strings(longest=4), max_size=14), st.integers(0, 14))
def test_the_search_finds_what_brute_force_does(seed, sentences, cut):
    expected = obvious.analogies(seed, sentences)
    assert found(Corpus(sentences), seed) == expected
    assert found(Corpus(sentences[:cut]).extended(sentences[cut:]), seed) == expected


def test_a_corpus_large_enough_for_rare_features():
    draw = random.Random(2)
    words = {
        "".join(draw.choices("abcdefghijkl", [2**-n for n in range(12)], k=draw.randint(1, 5))) for _ in range(2500)
    }
    corpus, by_bag = Corpus(words), {}
    for word in words:
        by_bag.setdefault("".join(sorted(word)), []).append(word)
    for seed in ("fg", "hab"):
        rests = ((b, c, Counter(b + c) - Counter(seed)) for b in words if seed[0] in b for c in words)
        triples = ((b, c, d) for b, c, rest in rests for d in by_bag.get("".join(sorted(rest.elements())), ()))
        expected = {(*sorted((b, c)), d) for b, c, d in triples if seed not in (b, c) and obvious.holds(seed, b, c, d)}
        assert expected
        assert found(corpus, seed) == expected


def test_by_words_a_suffix_is_no_change():
    words = ["walk", "walked", "talk", "talked", *ENGLISH]
    assert Corpus(words).analogies("walk")
    assert not Corpus(words, unit="word").analogies("walk")
    assert found(Corpus(words, unit="word"), "I like jazz.") == set()
    assert found(Corpus(words, unit="word"), "I hate music.") == found(Corpus(words), "I hate music.")


def test_one_sentence_in_several_spellings_is_kept_as_first_given():
    assert Corpus(["C’est\u00a0le cafe\u0301.\n", "C'est le café.", "c'est"]).sentences == [
        "C’est\u00a0le cafe\u0301.",
        "c'est",
    ]


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("été", ["Été", "l’été", "société"]),
        ("Été", ["Été"]),
        (r"\bété\b", ["Été", "l’été"]),
        (r"\<été", ["Été", "l’été"]),
        ("l'", ["l’été"]),
        (r"^\w+$", ["Été", "société", "犬"]),
        ("^[[:upper:]]", ["Été"]),
        ("犬|a b$", ["犬", "a b"]),
        (r"é\s", []),
        ("^$", []),
        ("(x*)*y", []),
    ],
)
def test_filters(pattern, expected):
    assert Corpus(["Été", "l’été", "société", "犬", "a b"]).filtered(pattern).sentences == expected


def test_a_broken_filter_names_its_fault():
    with pytest.raises(InputError, match=r"“\(food”.*missing \)"):
        Corpus(ENGLISH).filtered("(food")


@given(st.lists(strings("ab"), min_size=1, max_size=6), strings("abc"))
def test_ngram_probabilities_are_witten_bell(sentences, text):
    def events(sentence):
        padded = f"\n{sentence}\n"
        return [[(padded[i - n : i], padded[i]) for n in range(min(i, 2) + 1)] for i in range(1, len(padded))]

    counts = Counter(event for sentence in sentences for place in events(sentence) for event in place)
    expected = 0
    for place in events(text):
        probability = 1 / (sum(context == "" for context, _ in counts) + 1)
        for context, symbol in place:
            if followers := [count for (other, _), count in counts.items() if other == context]:
                probability = (counts[context, symbol] + len(followers) * probability) / (
                    sum(followers) + len(followers)
                )
        expected += math.log(probability)
    assert ngram_scores(count_ngrams(pack(sentences), 3), pack([text]))[0, LOG_PROBABILITY] == pytest.approx(expected)


def test_extensions_by_words_do_not_disturb_each_other():
    first = Corpus(["we see tea", "we want tea"], unit="word").extended(["we see yaks"])
    one, other = first.extended(["we want yaks", "we see owls"]), first.extended(["we want figs", "we see figs"])
    assert found(one, "we want owls") and found(other, "we see figs")
    assert "we see owls" not in other and "we see figs" not in one and "we see owls" not in first
