"""Gold classes. Only evaluation reads them."""

from collections.abc import Collection, Mapping

from verbclasses.core import bundled
from verbclasses.core.errors import VerbclassesError
from verbclasses.core.notation import verb_named
from verbclasses.core.sheets import StrPath, read_sheet

# Each verb's classes, with weights that need not sum to 1.
type Gold = Mapping[str, Mapping[str, float]]


def read_gold(path: StrPath) -> Gold:
    """From columns `verb`, `class` and perhaps `weight`, with a row for each sense."""
    gold: dict[str, dict[str, float]] = {}
    for row in read_sheet(path, ["verb", "class"], ["weight"]):
        if weight := row.weight("weight"):
            gold.setdefault(verb_named(row.require("verb")), {})[row.label("class")] = weight
    if not gold:
        raise VerbclassesError(f"{path} gives every class a weight of 0")
    return gold


def verbnet_gold(verbs: Collection[str]) -> Gold:
    """The bundled VerbNet classes of these verbs. Its thousands of others were never asked for."""
    verbnet = read_gold(bundled.VERBNET)
    return {verb: verbnet[verb] for verb in verbs if verb in verbnet}


def by_class(gold: Gold) -> dict[str, dict[str, float]]:
    """Each class's verbs with their weights; both in alphabetical order."""
    classes: dict[str, dict[str, float]] = {}
    for verb in sorted(gold):
        for name, weight in gold[verb].items():
            classes.setdefault(name, {})[verb] = weight
    return dict(sorted(classes.items()))
