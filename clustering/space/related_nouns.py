"""The nouns that are spelt like a verb, or like its nominalisations, and their place in WordNet.

Levin lists such nouns among a class's properties: *hammer* and *chisel* are tools, *amusement* and
*annoyance* feelings. They are found by spelling alone, never by WordNet's links to its verbs.

>>> {"decision", "deciding"} <= spellings("decide"), "darkness" in spellings("darken")
(True, True)
"""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from verbclasses.clustering.space.usage import Fillers
from verbclasses.core.ascent import with_ancestors
from verbclasses.core.taxonomy import Taxonomy

_SUFFIXES = ("ing", "ion", "ation", "ition", "ment", "al", "ance", "ence", "ure", "age", "ness")
# A verb's ending, and what nouns have in its place.
_ENDINGS = {
    "de": ["sion"],
    "d": ["sion"],
    "mit": ["mission"],
    "ceive": ["ception"],
    "scribe": ["scription"],
    "duce": ["duction"],
    "sume": ["sumption"],
    "olve": ["olution"],
    "vert": ["version"],
    "pel": ["pulsion"],
    "tain": ["tention"],
    "aim": ["amation"],
    "ounce": ["unciation"],
    "ish": ["ition"],
    "y": ["ication"],
    "ize": ["", "y"],
    "ise": ["", "y"],
    "en": ["", "ness", "eness"],
    "ify": ["ity", "or", "y"],
}
_SHORTEST_BASE = 4  # "open" has nothing to do with "op"


def spellings(verb: str) -> set[str]:
    """The nouns that the verb may have. Most of them do not exist."""
    before_vowels = {verb.removesuffix("e"), verb + verb[-1]}
    before_any = {verb[:-1] + "i"} if verb.endswith("y") else set()
    nouns = {verb, verb.removesuffix("e") + "edness"}
    for suffix in _SUFFIXES:
        stems = before_vowels if suffix[0] in "aeiou" else {verb}
        nouns.update(stem + suffix for stem in stems | before_any)
    for ending, replacements in _ENDINGS.items():
        if verb.endswith(ending):
            changed = (verb.removesuffix(ending) + new for new in replacements)
            nouns.update(noun for noun in changed if len(noun) >= _SHORTEST_BASE)
    return nouns


class RelatedNouns:
    def __init__(self, verbs: Sequence[str]) -> None:
        self._nouns = pa.array([sorted(spellings(verb)) for verb in verbs], pa.list_(pa.string()))

    def synsets(self, taxonomy: Taxonomy) -> sparse.csr_array:
        """verbs x synsets: how much of each verb's nouns lies at or below each synset."""
        senses = taxonomy.senses(self._nouns.values)
        sizes = np.diff(senses.indptr)
        # A noun with many senses says less with each, but more in all.
        weights = np.repeat(sizes, sizes) ** -0.5
        used, columns = np.unique(senses.indices, return_inverse=True)
        starts = senses.indptr[self._nouns.offsets]
        by_verb = sparse.csr_array((weights, columns, starts), (len(self._nouns), len(used)))
        own = sparse.eye_array(len(taxonomy), format="csr")[used]
        return by_verb @ with_ancestors(own, taxonomy)

    def uses(self, fillers: Fillers) -> sparse.csr_array:
        """How often each verb's nouns fill each slot of each verb in the corpus."""
        found = pc.index_in(self._nouns.values, fillers.words)
        verbs = pc.list_parent_indices(self._nouns).filter(found.is_valid())
        cells = np.ones(len(verbs), np.float32), (found.drop_null(), verbs)
        owners = sparse.csr_array(cells, (len(fillers.words), len(self._nouns)))
        return (fillers.matrix @ owners).T.tocsr()
