"""Lemmas for corpora that have none, and repairs to the verb lemmas of those that do.

A lemma must be a word that English spelling would inflect to the form. *Shines* is not from
*shin*, which takes no *e*; nor is *robed* from *rob*, which doubles its consonant.

>>> [lemmatise(form, VERB) for form in ("shines", "saw", "robed", "singing", "singed")]
['shine', 'see', 'robe', 'sing', 'singe']
>>> repair_verb("singing", "singe"), repair_verb("bent", "bent"), repair_verb("saw", "saw")
('sing', 'bend', 'saw')
"""

import re

from verbclasses.transforms.words.english import CONTRACTED_VERBS, UNINFLECTED_NOUNS
from verbclasses.transforms.words.word_lists import ADJECTIVE, ADVERB, NOUN, VERB, word_list

# Each inflection's ending, what the lemma has in its place, and a pattern for the stem's end.
_PLURAL = [("s", "", "[^s]"), ("es", "", "[sxzho]"), ("ies", "y", "[^aeiou]")]
_DEGREE = [
    (f"{start}{ending}", stem, ".")
    for ending in ("er", "est")
    for start, stem in [("", "e"), ("", ""), ("i", "y")]
]
_PARTICIPLES = [
    *[("ed", "e", "."), ("ed", "", "."), ("ied", "y", ".")],
    *[
        (ending, stem, last)
        for ending in ("ing", "in'")
        for stem, last in [("", "."), ("e", "[^e]")]
    ],
]
_ENDINGS = {
    VERB: _PLURAL + _PARTICIPLES,
    NOUN: [*_PLURAL, ("men", "man", ".")],
    ADJECTIVE: _DEGREE,
    ADVERB: _DEGREE,
}
# For words that WordNet lacks. The first that matches wins.
_GUESSES = {
    VERB: [
        (r"(?<=..[^aeiou])ie[sd]", "y"),
        (r"(?<=..)([bdgmnprt])\1(?:ed|ing)", r"\1"),
        (r"(?<=..)([cuvz]|[^aeiou][aiou][dkmrs]|[^eo]at|[bdgkpt]l|[dr]g)(?:ed|ing)", r"\1e"),
        (r"(?<=...)(?:ed|ing)", ""),
    ],
    NOUN: [(r"(?<=..[^aeiou])ies", "y")],
}
_GUESSED_PLURALS = [(r"(ss|sh|ch|x)es", r"\1"), (r"(?<=..)(?<![siu'])s", "")]
_FAR_COMMONER = 8  # times


def lemmatise(form: str, word_class: str, inflected: bool | None = True) -> str:
    """`form` is in lower case. `inflected` is None if the tags do not say."""
    if word_class == VERB and form in CONTRACTED_VERBS:
        return CONTRACTED_VERBS[form]
    if word_class != VERB and (inflected is False or form in UNINFLECTED_NOUNS):
        return form
    uses = word_list(word_class).uses
    found = _lemmas_of(form, word_class)
    # A verb that is said to have no ending, but is no word, has the wrong tag.
    if inflected is False and (form in uses or not found):
        return form
    # With no tag to go by, "glasses" is a plural and "saw" a past, but "later" is a word itself.
    if form in uses and found and not inflected and word_class != NOUN:
        return found[0] if word_class == VERB and uses[found[0]] > uses[form] else form
    if form in uses and not found:
        return form
    return found[0] if found else _guess(form, word_class)


def repair_verb(form: str, lemma: str) -> str:
    """`lemma`, unless it is no verb, or one much less likely to have this form than another."""
    uses = word_list(VERB).uses
    if lemma == form and lemma in uses:
        return lemma
    found = _lemmas_of(form, VERB)
    if lemma not in uses:
        return form if form in uses else next(iter(found), lemma)
    if lemma not in found:
        # Too much was cut off; or else a person has corrected a misspelling.
        return found[0] if found and form.startswith(lemma) and form not in uses else lemma
    if _is_blocked(form, found[0], VERB):
        return lemma
    # WordNet lists an irregular form under both spellings of a verb: "instal" and "install".
    is_variant = form in word_list(VERB).lemmas
    outnumbered = uses[found[0]] >= (1 if is_variant else _FAR_COMMONER) * (uses[lemma] + 1)
    return found[0] if outnumbered or _is_blocked(form, lemma, VERB) else lemma


def is_english(form: str) -> bool:
    return any(form in word_list(kind).uses or _lemmas_of(form, kind) for kind in _ENDINGS)


def _lemmas_of(form: str, word_class: str) -> list[str]:
    """The words of which `form` may be an inflection, the likeliest first."""
    words = word_list(word_class)
    if form in words.lemmas:
        found = words.lemmas[form]
    else:
        found = [
            lemma
            for ending, stem, last in _ENDINGS[word_class]
            if form.endswith(ending)
            and (lemma := form[: -len(ending)] + stem) in words.uses
            and len(form) > len(ending) + 1
            and re.match(last, form[-len(ending) - 1])
        ]
    if len(found) < 2:
        return found
    return sorted(found, key=lambda word: (_is_blocked(form, word, word_class), -words.uses[word]))


def _is_blocked(form: str, lemma: str, word_class: str) -> bool:
    """Whether the lemma spells this inflection otherwise: *sang*, not *singed*."""

    def inflection(word: str) -> str:
        return next((ending for ending in ("ing", "s") if word.endswith(ending)), "ed")

    irregular = word_list(word_class).irregular_forms.get(lemma, [])
    return form not in irregular and inflection(form) in map(inflection, irregular)


def _guess(form: str, word_class: str) -> str:
    if word_class in _GUESSES:
        for ending, stem in _GUESSES[word_class] + _GUESSED_PLURALS:
            lemma, matched = re.subn(rf"{ending}\Z", stem, form)
            if matched:
                return lemma
    return form
