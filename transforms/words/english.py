"""Closed lists of English words that the scheme adapters and the frame rules consult."""

from functools import cache

from verbclasses.core import bundled


def words_of(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# Lemmatisers disagree on these, or leave them alone.
LEMMA_REPAIRS = {
    "me": "i",
    "him": "he",
    "her": "she",
    "us": "we",
    "them": "they",
    "'em": "they",
    "n't": "not",
    "'m": "be",
    "'re": "be",
    "'ve": "have",
}
# The pieces into which tokenisers cut "it's", "can't", "gonna" and their like.
CONTRACTED_VERBS = {
    **dict.fromkeys(words_of("'s 'm 're s m re ai"), "be"),
    **dict.fromkeys(words_of("'ve ve 'd"), "have"),
    **{"'ll": "will", "wo": "will", "ca": "can", "gon": "go", "wan": "want"},
}
# Plurals that are not the plural of the word that they seem to be.
UNINFLECTED_NOUNS = words_of("""
    clothes data economics goods means media news people physics politics series species thanks
""")
# "be", with the scraps of its contractions that taggers take for verbs.
NEVER_MAIN_VERBS = words_of("be 's s re m ai")

WH_ADVERBS = words_of("when where why how whenever wherever whence whither wherein whereby")
WH_WORDS = WH_ADVERBS + words_of("who whom whose what which whoever whatever whichever whether")
RELATIVE_PRONOUNS = words_of("who whom which that")
NEGATIONS = words_of("not never no")
DIRECTIONS = words_of("up down in out on off over back away along across round around forward")
# After a verb, these are particles even where they are labelled as adverbs.
PARTICLES = words_of("up down in out on off over")
COMPLEX_PREPOSITIONS = {
    "instead": "of",
    "prior": "to",
    "due": "to",
    "owing": "to",
    "rather": "than",
}
ADVERBIAL_PP_HEADS = {
    **dict.fromkeys(words_of("all least once first last length"), "at"),
    **{"course": "of", "order": "in"},
}

# Marks that are no prepositions even before a gerund: "while leaving".
SUBORDINATORS = words_of(
    "while whilst when whenever where if though although unless once whether that so"
)
# Marks that are prepositions even before a finite clause: "talked about what he did".
PREPOSITIONS_OF_CLAUSES = words_of("about at by from into of on over upon")
# These head an argument more often than not, whatever the verb.
ARGUMENT_PREPOSITIONS = words_of("about against from into of off onto out_of to toward towards")
# The object is the gerund's subject: "accused him of lying".
OBJECT_CONTROL_PREPOSITIONS = words_of("of from into for")
# These join an adjective to its own complement: "good at swimming".
ADJECTIVE_PREPOSITIONS = words_of("about at in on to with")
# The subject controls in spite of an object: "promised him to leave".
SUBJECT_CONTROL_VERBS = words_of("promise vow swear threaten")
# Only these put an object before a clause with no "that": "told him it rained".
VERBS_OF_TELLING = words_of("""
    advise answer ask assure bet convince email guarantee inform notify persuade promise reassure
    remind satisfy show teach tell text warn wish write
""")
# After these, "what he wanted" is a thing and not a question.
FREE_RELATIVE_VERBS = words_of("bring buy do drink eat get give have keep make need take use want")
# What "is easy to read" does no reading, and nor does the "trouble" in "trouble reading".
TOUGH_ADJECTIVES = words_of("""
    bad cheap convenient dangerous difficult easy expensive fun good great hard important
    impossible interesting necessary nice pleasant possible safe simple tough
""")
NOUNS_BEFORE_GERUNDS = words_of("difficulty experience fun job luck problem time trouble use")
# "He is gone" is a perfect, not a passive.
BE_PERFECT_VERBS = words_of("go come become arrive fall rise die depart vanish")

TIME_NOUNS = words_of("""
    time moment instant second minute hour day week fortnight month year century morning noon
    afternoon evening night midnight dawn today tomorrow yesterday tonight while spring summer
    autumn winter monday tuesday wednesday thursday friday saturday sunday january february
    march april june july september october november december
""")
# "the day he left" and "the way he walks" leave no gap for an object.
ADVERBIAL_ANTECEDENTS = TIME_NOUNS + words_of("way reason place manner direction")


@cache
def transitive_verbs() -> tuple[str, ...]:
    """Verbs that seldom go without an object."""
    return words_of(bundled.TRANSITIVE_VERBS.read_text(encoding="utf-8"))


@cache
def selected_prepositions() -> list[str]:
    """Such as "rely on": verbs with a preposition that follows them unusually often."""
    return bundled.SELECTED_PREPOSITIONS.read_text(encoding="utf-8").splitlines()
