"""Universal tags, Penn tags and features, read into the token table's `Tag`."""

from functools import lru_cache

import numpy as np
import pyarrow.compute as pc

from verbclasses.core.arrays import true_rows
from verbclasses.transforms.readers.token_table import Relation, Tag, TokenTable

_UNIVERSAL = {
    "NOUN": Tag.NOUN,
    "PROPN": Tag.NAME,
    "PRON": Tag.PRONOUN,
    "DET": Tag.PRONOUN,  # a determiner that heads an argument: "this", "some"
    "NUM": Tag.NUMBER,
    "SYM": Tag.NOUN,  # "$" and "%" head their amounts
    "ADJ": Tag.ADJECTIVE,
    "ADV": Tag.ADVERB,
    "VERB": Tag.VERB,
    "AUX": Tag.AUXILIARY,
    "ADP": Tag.PREPOSITION,
    "SCONJ": Tag.PREPOSITION,
    "PUNCT": Tag.PUNCTUATION,
    **dict.fromkeys(["CONJ", "CCONJ", "INTJ", "PART", "SPACE", "X"], Tag.NONE),
}
_PENN = {
    **dict.fromkeys(["NN", "NNS", "$", "#", "SYM", "ADD"], Tag.NOUN),
    **dict.fromkeys(["NNP", "NNPS"], Tag.NAME),
    **dict.fromkeys(["PRP", "PRP$", "WP", "WP$", "WDT", "DT", "PDT", "EX"], Tag.PRONOUN),
    **dict.fromkeys(["JJ", "JJR", "JJS"], Tag.ADJECTIVE),
    **dict.fromkeys(["RB", "RBR", "RBS", "WRB"], Tag.ADVERB),
    **dict.fromkeys(["IN", "TO", "RP"], Tag.PREPOSITION),
    **dict.fromkeys(["``", "''", '"', ",", ".", ":", "(", ")"], Tag.PUNCTUATION),
    **dict.fromkeys(["-LRB-", "-RRB-", "HYPH", "NFP"], Tag.PUNCTUATION),
    **dict.fromkeys(["CC", "POS", "UH", "FW", "LS", "AFX", "GW", "XX", "_SP"], Tag.NONE),
    "CD": Tag.NUMBER,
    "MD": Tag.AUXILIARY | Tag.MODAL,
    "VB": Tag.VERB | Tag.BASE,
    "VBP": Tag.VERB | Tag.PRESENT,
    "VBZ": Tag.VERB | Tag.PRESENT,
    "VBD": Tag.VERB | Tag.PAST,
    "VBG": Tag.VERB | Tag.GERUND,
    "VBN": Tag.VERB | Tag.PARTICIPLE,
    "AUX": Tag.VERB,  # the Charniak parser's tags for "be", "have" and "do"
    "AUXG": Tag.VERB | Tag.GERUND,
}
# TreeTagger's names for Penn tags, which most verticals use.
_TREE_TAGGER = {
    **{f"V{kind}{form}": f"VB{form}" for kind in "VH" for form in ("", *"DGNPZ")},
    **{"NP": "NNP", "NPS": "NNPS", "PP": "PRP", "PP$": "PRP$", "PPZ": "PRP$"},
    **{"SENT": ".", "IN/THAT": "IN"},
}
_INFLECTED_PENN = {"NNS", "JJR", "JJS", "RBR", "RBS"}
_INFLECTED_FEATURES = {"Number=Plur", "Degree=Cmp", "Degree=Sup"}
_PLAIN_FEATURES = {"Number=Sing", "Degree=Pos"}
# The first entry whose features are all present wins.
_FEATURES = (
    ({"VerbForm=Ger"}, Tag.GERUND),
    ({"VerbForm=Part", "Tense=Pres"}, Tag.GERUND),
    ({"VerbForm=Part"}, Tag.PARTICIPLE),
    ({"VerbForm=Inf"}, Tag.BASE),
    ({"Mood=Imp"}, Tag.BASE),
    ({"Tense=Past"}, Tag.PAST),
    ({"Tense=Pres"}, Tag.PRESENT),
    ({"VerbForm=Fin"}, Tag.MODAL),
)


@lru_cache(maxsize=4096)
def read_tag(columns: str) -> Tag:
    """The tag for a token's UPOS, XPOS and FEATS, joined by tabs. Any two may be missing."""
    universal, specific, features = _split(columns)
    penn = _PENN.get(specific, Tag.NONE)
    word_class = _UNIVERSAL.get(universal, penn & ~Tag.INFLECTION)
    if not word_class & Tag.VERBAL:
        return word_class
    from_features = next((tag for needed, tag in _FEATURES if needed <= features), Tag.NONE)
    return word_class | (penn & Tag.INFLECTION or from_features)


@lru_cache(maxsize=4096)
def is_known_tag(columns: str) -> bool:
    universal, specific, _ = _split(columns)
    return universal in _UNIVERSAL or specific in _PENN


@lru_cache(maxsize=4096)
def is_inflected(columns: str) -> bool | None:
    """Whether the tags say that a word has an ending; None if they do not say."""
    _, specific, features = _split(columns)
    tag = read_tag(columns)
    if tag & Tag.VERBAL:
        has_ending = bool(tag & (Tag.PAST | Tag.GERUND | Tag.PARTICIPLE)) or specific == "VBZ"
        return has_ending if tag & Tag.INFLECTION else None
    if specific in _INFLECTED_PENN or features & _INFLECTED_FEATURES:
        return True
    return False if specific in _PENN or features & _PLAIN_FEATURES else None


def _split(columns: str) -> tuple[str, str, set[str]]:
    """The universal tag, the Penn tag and the features. Either tag may be in either column."""
    first, second, features = columns.split("\t")
    first, second = (_TREE_TAGGER.get(tag.upper(), tag.upper()) for tag in (first, second))
    universal = first if first in _UNIVERSAL or second in _PENN else second
    return universal, second if second in _PENN else first, set(features.replace("|", " ").split())


def guess_inflections(tokens: TokenTable) -> None:
    """Gives an inflection, by spelling and syntax, to each verb whose tags gave none."""
    rows = true_rows((tokens.tag == int(Tag.VERB)) | (tokens.tag == int(Tag.AUXILIARY)))
    if not len(rows):
        return
    forms = tokens.forms(rows)
    uninflected = np.asarray(pc.equal(forms, tokens.words.take(tokens.lemma[rows])))
    auxiliary = tokens.last_child(tokens.rows(Relation.AUXILIARY, Relation.PASSIVE_AUXILIARY))[rows]
    subject = tokens.child(Relation.SUBJECT, Relation.PASSIVE_SUBJECT)[rows]
    modifies = tokens.has_relation(rows, Relation.NOUN_CLAUSE, Relation.ADVERBIAL_CLAUSE)
    is_auxiliary = tokens.has_relation(rows, Relation.AUXILIARY, Relation.PASSIVE_AUXILIARY)
    # "made him leave"
    unagreeing = (subject == 0) | tokens.has_form(subject, ["me", "him", "her", "us", "them"])
    guesses = [
        (~uninflected & np.asarray(pc.ends_with(forms, "ing")), Tag.GERUND),
        (tokens.has_lemma(auxiliary, ["be", "have", "get"]), Tag.PARTICIPLE),
        (uninflected & is_auxiliary & ~tokens.has_lemma(rows, ["be", "have", "do"]), Tag.MODAL),
        (uninflected & ((auxiliary > 0) | unagreeing) & ~is_auxiliary, Tag.BASE),
        (
            uninflected | np.asarray(pc.match_substring_regex(forms, "([^a]s|has|are|am)$")),
            Tag.PRESENT,
        ),
        (modifies & (subject == 0), Tag.PARTICIPLE),
    ]
    tokens.tag[rows] |= np.select(
        [case for case, _ in guesses], [int(tag) for _, tag in guesses], int(Tag.PAST)
    ).astype(tokens.tag.dtype)
