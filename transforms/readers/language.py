"""Refuses text that is plainly not English. Too few words to tell, or odd ones, pass."""

import re
from collections.abc import Iterable
from itertools import islice

from verbclasses.transforms.readers.format import Refusal
from verbclasses.transforms.words.lemmas import is_english

# The commonest words of each, without those that are common in English too.
_COMMON_WORDS = {
    language: frozenset(words.split())
    for language, words in {
        "English": "the of and to that it you he she they we with for this not is was are have "
        "had his her be at by from but my what there",
        "German": "der die das und ist nicht ein eine einen den dem zu mit sich auf ich sie von "
        "für auch wird hat im er wir",
        "French": "le la les des et est un une du que qui dans pas il elle je ne sur au de en",
        "Spanish": "el la los las y es una del que por con para se su lo como muy de en un",
        "Italian": "il la di che è non una un per con gli della sono si anche le del ha",
        "Portuguese": "os de que não uma um para com da em é dos se por ao mais",
        "Dutch": "de het een en van niet dat op te zijn met voor ik hij ze heeft",
        "Scandinavian": "och og att är er det som på en för til till av af inte ikke jag jeg",
        "Polish or Czech": "nie się na że jest ale jak se je že jsem przez od po za",
    }.items()
}
_WORD = re.compile(r"[^\W\d_]+")
_NOT_LATIN = re.compile(r"[^\x00-\u024f\u1e00-\u1eff]")
_FIRST_TEXTS = 64
_ENGLISH_SHARE = 0.12  # of common words, in any running English
_FEWEST_FOREIGN = 4  # distinct common words
_FEWEST_TO_LOOK_UP = 50  # distinct words
_FEWEST_KNOWN = 0.25


def require_english(texts: Iterable[str]) -> None:
    """Reads on only if the start is doubtful, since an English text may open with a quotation."""
    remaining = iter(texts)
    words: list[str] = []
    for more in islice(remaining, _FIRST_TEXTS), remaining:
        words += _WORD.findall(" ".join(more).lower())
        english = _count("English", words)
        if english >= _ENGLISH_SHARE * len(words):
            return
    rival = max(_COMMON_WORDS, key=lambda language: _count(language, words))
    distinct = set(words)
    is_rival = len(distinct & _COMMON_WORDS[rival]) >= _FEWEST_FOREIGN
    if is_rival and _count(rival, words) > max(2 * english, _ENGLISH_SHARE * len(words)):
        raise Refusal(f"is not English; it looks like {rival}")
    letters = "".join(words)
    if 2 * len(_NOT_LATIN.findall(letters)) > len(letters):
        raise Refusal("is not English; it is not in the Latin alphabet")
    if len(distinct) >= _FEWEST_TO_LOOK_UP:
        known = set(filter(is_english, distinct)) | _COMMON_WORDS["English"]
        if sum(map(known.__contains__, words)) < _FEWEST_KNOWN * len(words):
            raise Refusal("is not English; few of its words are")


def _count(language: str, words: list[str]) -> int:
    return sum(map(_COMMON_WORDS[language].__contains__, words))
