"""The one clause that a verb's frame may hold: its head, its kind, and whether it is quoted."""

from dataclasses import dataclass

import numpy as np

from verbclasses.core.arrays import Ints, Mask
from verbclasses.core.notation import CLAUSE_LABELS
from verbclasses.transforms.frames.clauses import Clauses
from verbclasses.transforms.readers.token_table import Relation, Tag
from verbclasses.transforms.words import english


@dataclass(frozen=True)
class Complements:
    """One entry for each main verb."""

    clause: Ints  # the clause's verb, which is "be" for a copular clause; or 0
    kind: Ints  # index into CLAUSE_LABELS
    quoted: Mask
    # An adjective, participle or noun said of the subject or object, or a free relative's pronoun.
    predicate: Ints


def find_complements(clauses: Clauses) -> Complements:
    tokens, verbs = clauses.tokens, clauses.verbs
    rows = tokens.rows(Relation.OPEN_COMPLEMENT, Relation.CLOSED_COMPLEMENT)
    # "want it done" is like "want it ready".
    bare_participle = tokens.has_tag(rows, Tag.PARTICIPLE) & (clauses.auxiliary[rows] == 0)
    predicative = tokens.has_relation(rows, Relation.OPEN_COMPLEMENT)
    predicative &= ~clauses.is_clause(rows) | bare_participle
    clause = tokens.first_child(rows[~predicative])[verbs]

    # '"We," he said, "won"': the reporting verb hangs from what it reports.
    asides = np.flatnonzero(tokens.has_relation(verbs, Relation.PARATAXIS) & (clause == 0))
    aside, host = verbs[asides], tokens.head[verbs[asides]]
    reports = (clauses.own_subject[aside] > 0) & (
        tokens.across_quotes(aside, host) | ((aside < host) & (clauses.own_object[aside] == 0))
    )
    clause[asides[reports]] = host[reports]

    having = np.flatnonzero(clause)
    kind, quoted = np.zeros(len(verbs), np.int32), np.zeros(len(verbs), bool)
    kind[having], quoted[having] = _classify(clauses, verbs[having], clause[having])
    predicate = tokens.first_child(rows[predicative])[verbs]

    # "did what he could"
    opener = clauses.opener[clause]
    free = np.flatnonzero((opener > verbs) & (predicate == 0) & ~quoted)
    free = free[
        tokens.has_lemma(opener[free], ["whatever", "whoever", "whichever"])
        | tokens.has_lemma(opener[free], ["what"])
        & tokens.has_lemma(verbs[free], english.FREE_RELATIVE_VERBS)
    ]
    predicate[free], clause[free] = opener[free], 0
    copula = clauses.copula[clause]
    return Complements(np.where(copula, copula, clause), kind, quoted, predicate)


def _classify(clauses: Clauses, verbs: Ints, rows: Ints) -> tuple[Ints, Mask]:
    tokens = clauses.tokens
    marks = tokens.rows(Relation.MARK)

    def marked(*words: str) -> Mask:
        return tokens.first_child(marks[tokens.has_lemma(marks, words)])[rows] > 0

    is_open = tokens.has_relation(rows, Relation.OPEN_COMPLEMENT)
    that, to = marked("that"), marked("to", "na") & ~clauses.is_finite(rows)
    quoted = tokens.across_quotes(verbs, rows) & ~(is_open | that | to)
    opener = clauses.opener[rows]
    asks = (opener > verbs) & ~tokens.has_lemma(opener, ["that"])
    bearer = clauses.tense_bearer(rows)
    # The first that holds wins.
    kinds = {
        "sent": quoted | (rows < verbs),
        "that": that,
        "wh": asks | marked("if", "whether"),
        "to": to,
        "ger": tokens.has_tag(bearer, Tag.GERUND),
        "inf": is_open & ~tokens.has_tag(bearer, Tag.PAST | Tag.MODAL),
    }
    codes = [CLAUSE_LABELS.index(label) for label in kinds]
    return np.select(list(kinds.values()), codes, CLAUSE_LABELS.index("sent")), quoted
