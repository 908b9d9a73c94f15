"""`--parse-only`: whether a passage may hold one of some verbs. In doubt, it may."""

import re
from collections.abc import Callable
from functools import cache

from verbclasses.transforms.words.english import CONTRACTED_VERBS
from verbclasses.transforms.words.word_lists import VERB, word_list

_WORD = re.compile(r"[^\W\d_]+")
# With "goin'", and words that the tokeniser will split: "don't", "gonna", "gotta", "lemme".
_ENDINGS = ("", "s", "es", "ed", "ing", "in", "n", "nt", "na", "ta", "me", "est", "eth")


@cache
def may_hold(verbs: tuple[str, ...]) -> Callable[[str], bool]:
    """With no verbs, every passage is wanted."""
    forms = frozenset(form for verb in verbs for form in _forms(verb))
    return lambda text: not verbs or not forms.isdisjoint(_WORD.findall(text.lower()))


def _forms(verb: str) -> set[str]:
    # The verb of "pick_up", and the part of "co-operate" that takes the endings.
    verb = verb.partition("_")[0].rpartition("-")[2]
    stems = {verb, verb + verb[-1:], verb + "k", re.sub("y$", "i", verb), verb.removesuffix("e")}
    forms = {stem + ending for stem in stems for ending in _ENDINGS if ending or stem == verb}
    contracted = [form for form, lemma in CONTRACTED_VERBS.items() if lemma == verb]
    for form in *word_list(VERB).irregular_forms.get(verb, ()), *contracted:
        forms |= {form.strip("'") + ending for ending in _ENDINGS}
        forms.add(form.removesuffix("g"))
    return forms
