"""The dependency schemes that can be read, and which of them a file's labels belong to."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from verbclasses.transforms.readers.format import Refusal
from verbclasses.transforms.readers.labels.clearnlp import CLEARNLP, STANFORD
from verbclasses.transforms.readers.labels.ud import UD

# On a tie the first wins.
SCHEMES = {scheme.name: scheme for scheme in (UD, CLEARNLP, STANFORD)}

_MOST_UNKNOWN_LABELS = 0.05
_FEWEST_TELLING = 3  # one stray label does not decide
# Schemes whose trees we cannot reshape, and how the labels begin that give them away.
_UNMAPPED = {
    "CoNLL-2007 to 2009 or PukWaC": ("SBJ", "PMOD", "VC"),
    "Surface UD": ("comp:", "udep"),
    "collapsed Stanford": ("prep_", "conj_"),
}


def is_decided(labels: Mapping[str, int]) -> bool:
    """Whether one scheme knows all of these, and no other nearly does."""
    best, second, *_ = sorted(unknown.total() for unknown in _unknown(labels).values())
    return best == 0 and second >= _FEWEST_TELLING


def choose_scheme(labels: Mapping[str, int]) -> str:
    unknown = _unknown(labels)
    best = min(SCHEMES, key=lambda name: unknown[name].total())
    if unknown[best].total() > _MOST_UNKNOWN_LABELS * sum(labels.values()):
        examples = ", ".join(repr(label[:40]) for label, _ in unknown[best].most_common(5))
        named = (
            f"the label scheme of {name}, which cannot be mapped"
            for name, starts in _UNMAPPED.items()
            if any(label.startswith(starts) for label in labels)
        )
        raise Refusal(
            f"has {next(named, 'an unknown label scheme')}, with relations such as {examples}. "
            "The known schemes are UD v1 and v2, spaCy's, and basic Stanford dependencies"
        )
    if "ROOT" in labels and unknown[best].total() == unknown[CLEARNLP.name].total():
        return CLEARNLP.name
    return best


def _unknown(labels: Mapping[str, int]) -> dict[str, Counter[str]]:
    unknown: dict[str, Counter[str]] = {name: Counter() for name in SCHEMES}
    for label, count in labels.items():
        for name in _schemes_without(label):
            unknown[name][label] = count
    return unknown


@lru_cache(maxsize=1024)
def _schemes_without(label: str) -> list[str]:
    return [name for name, scheme in SCHEMES.items() if not scheme.known_label(label)]
