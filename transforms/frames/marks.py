"""What a frame token records besides its slots: voice, speech, tense and neighbouring verbs."""

import numpy as np
import pyarrow as pa

from verbclasses.core import notation
from verbclasses.core.arrays import Ints, Mask
from verbclasses.core.columns import coded
from verbclasses.transforms.frames.clauses import Clauses
from verbclasses.transforms.readers.frame_table import escaped
from verbclasses.transforms.readers.token_table import Relation, Tag

_TENSES = (Tag.PAST, Tag.PRESENT, Tag.MODAL, Tag.GERUND, Tag.PARTICIPLE, Tag.BASE)


def find_marks(clauses: Clauses, quoted: Mask, lemmas: Ints, words: pa.StringArray) -> pa.Table:
    """Columns `token` (an index into the main verbs), `feature` and `value`.

    `lemmas` has each main verb's index into `words`.
    """
    tokens, verbs = clauses.tokens, clauses.verbs
    # Values are coded as `words`, followed by these.
    names = [notation.PASSIVE[1], notation.QUOTE[1], *(str(tag.name).lower() for tag in _TENSES)]
    passive, quote, first_tense = range(len(words), len(words) + 3)

    bearer = clauses.tense_bearer(verbs)
    tense = np.argmax([tokens.has_tag(bearer, tag) for tag in _TENSES], axis=0)
    tensed = np.flatnonzero(tokens.has_tag(bearer, Tag.INFLECTION))

    first = clauses.first_conjunct[verbs]
    later = np.flatnonzero((first != verbs) & clauses.is_main[first])
    earlier = np.searchsorted(verbs, first[later])
    governor = tokens.head[first]
    governed = tokens.has_relation(first, Relation.OPEN_COMPLEMENT, Relation.CLOSED_COMPLEMENT)
    governed &= clauses.is_main[governor]

    marks: dict[str, tuple[Ints, Ints | int]] = {
        notation.PASSIVE[0]: (np.flatnonzero(clauses.passive[verbs]), passive),
        notation.QUOTE[0]: (np.flatnonzero(quoted), quote),
        "tense": (tensed, first_tense + tense[tensed]),
        "conj": (np.concatenate([later, earlier]), lemmas[np.concatenate([earlier, later])]),
        "gov": (np.flatnonzero(governed), lemmas[np.searchsorted(verbs, governor[governed])]),
    }
    owners = [owner for owner, _ in marks.values()]
    values = np.concatenate([np.broadcast_to(value, len(owner)) for owner, value in marks.values()])
    features = np.repeat(np.arange(len(marks)), [len(owner) for owner in owners])
    words = pa.concat_arrays([words, pa.array(names)])
    return pa.table(
        {
            "token": np.concatenate(owners),
            "feature": coded(features, list(marks)),
            "value": escaped(values, words),
        }
    )
