"""How plausible a noun is in a slot of a verb, whether or not the corpus has it there.

Three things count: how often it was seen there, how common it is in that slot of any verb, and how
like it is to the nouns that the verb favours. Their weights were fitted on the tuning ratings.
"""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import scipy

from verbclasses.clustering.noun_classes import fitted_cut
from verbclasses.clustering.space import matrices
from verbclasses.clustering.space.usage import Usage
from verbclasses.core.arrays import Floats
from verbclasses.core.ascent import Classes
from verbclasses.core.columns import table_of

_COLUMNS = {"verb": "string", "slot": "string", "noun": "string", "score": "double"}
_COUNT, _COMMONNESS, _LIKENESS, _BIAS = 0.2, 0.095, 3.6, 0.3
_COMMON_NOUNS = 12_000
_BASIS_NOUNS = 5000
_NOUNS_PER_CONTEXT = 1000
_DIMENSIONS = 100
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"))


def score_fillers(usage: Usage, triples: Sequence[tuple[str, str, str]]) -> pa.Table:
    """`verb slot noun score`, in order. The score is null for an unseen verb or slot."""
    fillers = usage.fillers
    seen = set(fillers.words.to_pylist())
    lemmas = [_lemma(noun, seen) for _, _, noun in triples]
    unseen = pa.array(sorted(set(lemmas) - seen), pa.string())
    words = pa.concat_arrays([fillers.words, unseen])
    nouns = pc.index_in(pa.array(lemmas, pa.string()), words).to_numpy()
    vectors = _noun_vectors(usage, words)

    by_slot: dict[str, list[int]] = {}
    for at, (verb, slot, _) in enumerate(triples):
        if verb in usage.tokens and slot in fillers.slots:
            by_slot.setdefault(slot, []).append(at)
    scores: dict[int, float] = {}
    for slot, asked in by_slot.items():
        counts = fillers.of_slot(slot)
        counts.resize(counts.shape[0], len(words))
        verbs, noun = usage.rows(triples[at][0] for at in asked), nouns[asked]
        totals = counts.sum(axis=0) + 0.5
        columns = np.arange(len(words))
        favoured = matrices.mutual_information(counts, counts.shape[0], columns)
        typical = matrices.divide_rows(favoured, favoured.sum(axis=1)) @ vectors
        evidence = (
            _COUNT * np.log(counts[verbs, noun] + 0.5)
            + _COMMONNESS * np.log(totals[noun] / totals.sum())
            + _LIKENESS * np.einsum("ij,ij->i", typical[verbs], vectors[noun])
        )
        rounded = scipy.special.expit(evidence + _BIAS).astype(float).round(5)
        scores.update(zip(asked, rounded.tolist(), strict=True))
    return table_of([(*triple, scores.get(at)) for at, triple in enumerate(triples)], _COLUMNS)


def _lemma(noun: str, seen: set[str]) -> str:
    """Heads are lemmas, but people also write *sales*."""
    singulars = (noun.removesuffix(old) + new for old, new in _PLURALS if noun.endswith(old))
    return next((word for word in (noun, *singulars) if word in seen), noun)


def _noun_vectors(usage: Usage, words: pa.StringArray) -> Floats:
    """Half from the slots that a noun fills, half from those that its WordNet classes fill.

    `words` begins with the corpus's nouns. A rare or unseen noun has the second half alone.
    """
    fillers, taxonomy = usage.fillers, usage.tables.taxonomy
    counts = fillers.matrix.sum(axis=0)
    common = np.argsort(-counts, kind="stable")[:_COMMON_NOUNS]
    basis = min(len(common), _BASIS_NOUNS)
    uses = fillers.matrix.T.tocsr()[common]
    shared = matrices.shared_columns(uses, basis, basis / _NOUNS_PER_CONTEXT)
    favoured = matrices.tempered(matrices.mutual_information(uses, basis, shared))
    reduced = matrices.reduced(favoured, basis, _DIMENSIONS)
    own = np.zeros((len(words), reduced.shape[1]), np.float32)
    own[common] = reduced
    credit = Classes.on_cut(taxonomy, fitted_cut(taxonomy, fillers.words, counts)).of(words)
    return matrices.unit(own + matrices.unit(credit @ matrices.unit(credit.T @ own)))
