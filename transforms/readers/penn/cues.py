"""Words that tell complements from adjuncts, in trees with no function tags."""

from verbclasses.transforms.words.english import words_of

MEASURE_NOUNS = words_of("way lot bit weekend")
DEICTIC_TIMES = words_of("""
    today tomorrow yesterday tonight monday tuesday wednesday thursday friday saturday sunday
""")
VERBS_OF_SPENDING_TIME = words_of("give have need pass save spend take want waste")
DITRANSITIVE_VERBS = words_of("""
    ask bring call charge cost give hand lend offer owe pay promise sell send show teach tell
""")
QUESTION_VERBS = words_of("""
    advise ask care check confirm consider decide determine discover doubt explain find forget
    guess imagine inquire know learn matter mind recall remember say see show tell understand wonder
""")
# An infinitive after these is a complement even with an object between: "told him to go".
OBJECT_CONTROL_VERBS = words_of("""
    advise allow ask authorise authorize beg cause challenge command compel convince direct enable
    encourage entitle force help implore induce inspire instruct invite lead motivate oblige order
    permit persuade promise prompt remind request require teach tell tempt train urge warn
""")
# An infinitive straight after these gives a purpose: "stopped to rest".
PURPOSE_VERBS = words_of("arrive call hurry meet pause return run stay stop turn work write")
