"""Subjects, objects and PPs, with controlled, relativised and shared arguments filled in.

Each attribute has one entry for every row of the token table, with 0 for "none". Arguments are
those of the surface: undoing passives is left to `rules`.
"""

import numpy as np

from verbclasses.core.arrays import Ints, Mask
from verbclasses.transforms.frames.clauses import Clauses
from verbclasses.transforms.readers.links import follow
from verbclasses.transforms.readers.token_table import Relation, Tag
from verbclasses.transforms.words import english


class Arguments:
    def __init__(self, clauses: Clauses) -> None:
        self._clauses = clauses
        self._tokens = tokens = clauses.tokens
        self.obliques, self.oblique_verbs = self._obliques()
        stranded = self.obliques[clauses.case[self.obliques] == 0]
        self.stranded = tokens.first_child(stranded)
        self.indirect_object = tokens.child(Relation.INDIRECT_OBJECT)
        self.object = clauses.own_object.copy()

        # What a token stands for: itself, unless it is a pronoun, a gap or the start of a name.
        self.referent = np.arange(len(tokens), dtype=np.int32)
        parts = tokens.rows(Relation.NAME_PART)
        parts = parts[tokens.has_tag(parts, Tag.NAME)]
        self.referent[tokens.head[parts]] = parts
        self.referent[stranded] = self.referent[0] = 0

        subject = clauses.own_subject.copy()
        self._fill_relative_clauses(subject)
        self._share_objects()
        self.subject = self._inherit_subjects(subject)

    def _obliques(self) -> tuple[Ints, Ints]:
        """The PPs of main verbs, and those verbs. The PP of "ran away from home" is the verb's."""
        tokens = self._tokens
        rows = tokens.rows(Relation.OBLIQUE, Relation.AGENT)
        above = tokens.head[rows]
        directional = tokens.has_relation(above, Relation.PARTICLE, Relation.ADVERB)
        directional &= tokens.has_lemma(above, english.DIRECTIONS)
        verbs = np.where(directional, tokens.head[above], above)
        kept = self._clauses.is_main[verbs]
        stranded = tokens.has_tag(rows, Tag.PREPOSITION) & (rows > verbs)
        kept &= (self._clauses.case[rows] > 0) | stranded
        return rows[kept], verbs[kept]

    def _fill_relative_clauses(self, subject: Ints) -> None:
        tokens, clauses = self._tokens, self._clauses
        rows = tokens.rows(Relation.RELATIVE_CLAUSE, Relation.CONJUNCT)
        rows = rows[tokens.has_relation(clauses.first_conjunct[rows], Relation.RELATIVE_CLAUSE)]
        nouns = tokens.head[clauses.first_conjunct[rows]]
        nominal = ~tokens.has_tag(nouns, Tag.VERBAL)
        rows, nouns = rows[nominal], nouns[nominal]

        opener = clauses.opener[rows]
        pronoun = tokens.has_lemma(opener, english.RELATIVE_PRONOUNS)
        self.referent[opener[pronoun]] = self.referent[nouns[pronoun]]

        # With no pronoun the noun fills the first gap: subject, stranded preposition or object.
        gapped = (opener == 0) & tokens.has_relation(rows, Relation.RELATIVE_CLAUSE)
        gapped &= clauses.is_finite(rows)
        rows, nouns = rows[gapped], nouns[gapped]
        no_subject = subject[rows] == 0
        subject[rows[no_subject]] = nouns[no_subject]
        rows, nouns = rows[~no_subject], nouns[~no_subject]

        # "the book I want to read"
        complement = tokens.child(Relation.OPEN_COMPLEMENT)[rows]
        rows = np.where(clauses.is_main[complement], complement, rows)
        preposition = self.stranded[rows]
        self.referent[preposition[preposition > 0]] = self.referent[nouns[preposition > 0]]
        lacks_object = (
            (preposition == 0)
            & (self.object[rows] == 0)
            & (tokens.child(Relation.CLOSED_COMPLEMENT)[rows] == 0)
            & ~clauses.passive[rows]
            & ~tokens.has_lemma(nouns, english.ADVERBIAL_ANTECEDENTS)
        )
        self.object[rows[lacks_object]] = nouns[lacks_object]

    def _share_objects(self) -> None:
        """ "bought and ate apples": schemes give the object to one of the verbs only."""
        tokens, clauses = self._tokens, self._clauses
        later = clauses.verbs[tokens.has_relation(clauses.verbs, Relation.CONJUNCT)]
        later = later[(clauses.own_subject[later] == 0) & ~clauses.passive[later]]
        earlier = tokens.head[later]
        early_object, late_object = self.object[earlier], self.object[later]
        forward = (late_object == 0) & (early_object > later)
        self.object[later[forward]] = early_object[forward]
        # "smiled and opened the door" has the same tree, so the first verb must want an object.
        backward = (early_object == 0) & (later == earlier + 2) & ~clauses.passive[earlier]
        backward &= tokens.has_lemma(earlier, english.transitive_verbs())
        self.object[earlier[backward]] = late_object[backward]

    def _inherit_subjects(self, subject: Ints) -> Ints:
        tokens, clauses = self._tokens, self._clauses
        # "the window broken by the boy", but not "the idea of leaving" or "a book to read".
        rows = tokens.rows(Relation.NOUN_CLAUSE)
        participial = tokens.has_tag(clauses.tense_bearer(rows), Tag.GERUND | Tag.PARTICIPLE)
        participial &= ~tokens.has_lemma(tokens.head[rows], english.NOUNS_BEFORE_GERUNDS)
        rows = rows[participial & (subject[rows] == 0) & (clauses.mark[rows] == 0)]
        subject[rows] = tokens.head[rows]

        rows = tokens.rows(
            Relation.CONJUNCT, Relation.OPEN_COMPLEMENT, Relation.ADVERBIAL_CLAUSE, Relation.OBLIQUE
        )
        rows = rows[clauses.is_clause(rows) | tokens.has_tag(rows, Tag.ADJECTIVE)]
        rows = rows[(subject[rows] == 0) & (tokens.child(Relation.CLAUSAL_SUBJECT)[rows] == 0)]
        rows = rows[tokens.has_relation(rows, Relation.CONJUNCT) | ~clauses.is_finite(rows)]
        rows = rows[~self._is_uncontrolled(rows, subject)]
        governors = self._nearest_conjuncts(rows, tokens.head[rows], subject)

        indirect = self.indirect_object[governors]
        controller = np.where(indirect, indirect, self.object[governors])
        by_object = (controller > 0) & np.where(
            tokens.has_relation(rows, Relation.OPEN_COMPLEMENT),
            ~tokens.has_lemma(governors, english.SUBJECT_CONTROL_VERBS),
            tokens.has_lemma(clauses.case[rows], english.OBJECT_CONTROL_PREPOSITIONS),
        )
        subject[rows[by_object]] = controller[by_object]

        rows, governors = rows[~by_object], governors[~by_object]
        lender = np.arange(len(tokens), dtype=np.int32)
        lender[rows] = governors
        follow(lender, rows)
        subject[rows] = subject[lender[rows]]
        return subject

    def _is_uncontrolled(self, rows: Ints, subject: Ints) -> Mask:
        """Clauses whose subject is not the surface subject of the clause above."""
        tokens, clauses = self._tokens, self._clauses
        governors = tokens.head[rows]
        is_adjunct = tokens.has_relation(rows, Relation.ADVERBIAL_CLAUSE, Relation.OBLIQUE)
        is_adjunct &= ~tokens.has_lemma(clauses.case[rows], english.OBJECT_CONTROL_PREPOSITIONS)
        # "The cake was cut using a knife"
        by_agent = clauses.passive[governors] & ~clauses.passive[rows]
        # "It helps when entering a country"
        impersonal = tokens.has_lemma(subject[governors], ["it", "that", "this"])
        # "The timing is essential to win"
        is_copular = (clauses.copula[governors] > 0) | tokens.has_lemma(governors, ["be"])
        is_base = tokens.has_tag(rows, Tag.BASE)
        # "The date is hard to meet, due to lacking parts"; but "She is serious about leaving"
        is_apart = is_base | ~tokens.has_lemma(clauses.case[rows], english.ADJECTIVE_PREPOSITIONS)
        # "As described above, a reporter met him"
        compares = tokens.has_lemma(clauses.mark[rows], ["as", "than"])
        dangles = is_adjunct & (by_agent | impersonal | compares | (is_copular & is_apart))

        # "The book is easy to read"
        is_tough = tokens.has_lemma(governors, english.TOUGH_ADJECTIVES) & is_base
        is_tough &= ~tokens.has_relation(rows, Relation.CONJUNCT)
        # "I liked it, but don't tell Ann"
        is_command = tokens.has_relation(rows, Relation.CONJUNCT)
        is_command &= tokens.has_tag(clauses.auxiliary[rows], Tag.BASE)
        is_command &= tokens.has_lemma(clauses.auxiliary[rows], ["do"])
        return dangles | is_tough | is_command

    def _nearest_conjuncts(self, rows: Ints, governors: Ints, subject: Ints) -> Ints:
        """ "Ann came, Bob sat and ate": in UD all hang from the first, but it is Bob who ate."""
        tokens = self._tokens
        conjuncts = tokens.rows(Relation.CONJUNCT)
        keys = np.sort(tokens.head[conjuncts] * len(tokens) + conjuncts)
        keys = np.append(0, keys[subject[keys % len(tokens)] > 0])
        above, nearest = np.divmod(
            keys[keys.searchsorted(governors * len(tokens) + rows) - 1], len(tokens)
        )
        is_nearer = (above == governors) & tokens.has_relation(rows, Relation.CONJUNCT)
        return np.where(is_nearer, nearest, governors)
