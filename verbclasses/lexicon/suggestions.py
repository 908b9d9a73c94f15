"""What a person may have meant by a verb that the tables lack."""

import difflib
from collections.abc import Iterable, Mapping

from verbclasses.core.errors import UnknownVerbError
from verbclasses.transforms.words.english import NEVER_MAIN_VERBS
from verbclasses.transforms.words.lemmas import lemmatise
from verbclasses.transforms.words.word_lists import VERB, word_list

_SUGGESTIONS = 3
_CANDIDATES = 12
_LEAST_LIKENESS = 0.7
_LONGEST_VERB = 100
_FAR_COMMONER = 10  # times


def lemma_of(written: str) -> str:
    """*Gave up* is a form of *give_up*."""
    verb, joint, particle = written.partition("_")
    return (lemmatise(verb, VERB) if verb else verb) + joint + particle


def is_only_a_form(verb: str) -> bool:
    """*Gave* is, but *saw* is a verb too."""
    return lemma_of(verb) != verb and verb.partition("_")[0] not in word_list(VERB).uses


def is_overshadowed(verb: str, tokens: Mapping[str, int]) -> bool:
    """Whether it is more likely a form of its lemma, as *saw* is, than a verb of its own."""
    lemma = lemma_of(verb)
    return lemma in NEVER_MAIN_VERBS or tokens.get(lemma, 0) >= _FAR_COMMONER * tokens[verb]


def with_lemmas(verbs: Iterable[str]) -> list[str]:
    """For a list of verbs that were not found: tables have lemmas, and people write forms.

    >>> with_lemmas(["gave", "google"])
    ['gave (give?)', 'google']
    """
    lemmas = {verb: lemma_of(verb[:_LONGEST_VERB]) for verb in verbs}
    return [verb if lemma == verb else f"{verb} ({lemma}?)" for verb, lemma in lemmas.items()]


def unknown_verb(verb: str, tokens: Mapping[str, int]) -> UnknownVerbError:
    """`tokens` has the count of every verb."""
    written = verb[:_LONGEST_VERB]
    lemma = lemma_of(written)
    if lemma in NEVER_MAIN_VERBS and lemma not in tokens:
        return UnknownVerbError(f"{written!r} is never a main verb, so it is not counted", [])
    likely = [name for name in (lemma, lemma.partition("_")[0]) if name in tokens][:1]
    if not likely:
        close = difflib.get_close_matches(written, tokens, _CANDIDATES, _LEAST_LIKENESS)
        # The parser's own misspellings are as close as any, but rare.
        likely = sorted(close, key=lambda name: -_likelihood(written, name, tokens[name]))
    suggested = likely[:_SUGGESTIONS]
    hint = f"; did you mean {' or '.join(suggested)}?" * bool(suggested)
    return UnknownVerbError(f"{written!r} is not in the corpus{hint}", suggested)


def _likelihood(written: str, name: str, tokens: int) -> float:
    likeness = difflib.SequenceMatcher(None, written, name).ratio()
    is_transposed = sorted(written) == sorted(name)
    return (likeness + 0.15 * is_transposed) * tokens**0.03
