"""A made-up corpus with alternations, and with text that would be markup if it were let."""

from tests.parses import conllu, transitive

HOSTILE = (
    "<script>document.title='hacked'</script>",
    "<img/src=x/onerror=document.title='hacked'>",
    "<!--<script>",
    "[bold]red[/bold]",
    "\x1b[31mred\x9b2J\u202e",
    "=hyperlink(a1)",
    "__proto__",
    "a#b/c?d%41\"'",
)


def intransitive(subject, verb):
    return f"{subject}/NN/2/nsubj {verb}/VBD/0/root"


def with_pp(clause, preposition, noun):
    at = len(clause.split()) + 2
    return f"{clause} {preposition}/IN/{at}/case {noun}/NN/2/obl"


def passive(noun, verb):
    return f"{noun}/NN/3/nsubj:pass was:be/VBD/3/aux:pass {verb}/VBN/0/root"


SENTENCES = [
    *[transitive("boy", "broke:break", "window")] * 4,
    *[intransitive("window", "broke:break")] * 3,
    *[passive("vase", "broken:break")] * 3,
    *[transitive("boy", "ate:eat", "bread")] * 5,
    *[transitive("lion", "ate:eat", "boy")] * 2,
    *[intransitive("boy", "ate:eat")] * 3,
    *[
        transitive("boy", "drank:drink", noun)
        for noun in ("beer", "beer", "lemonade", "cocoa", "it")
    ],
    intransitive("Ann", "drank:drink").replace("NN", "NNP"),
    *["aunt/NN/2/nsubj gave:give/VBD/0/root girl/NN/2/iobj book/NN/2/obj"] * 3,
    *[with_pp(transitive("aunt", "gave:give", "book"), "to", "girl")] * 2,
    *[transitive("horse", "kicked:kick", "door")] * 4,
    *[with_pp(intransitive("horse", "kicked:kick"), "at", "door")] * 2,
]


def text():
    return "".join(f"# sent_id = s{at}\n{conllu(words)}" for at, words in enumerate(SENTENCES))


def hostile_text():
    """Each word is a sentence's id, verb and object. They are no lemmas that we would repair."""
    rows = "1\tcat\tcat\tNOUN\tNN\t_\t2\tnsubj\t_\t_\n2\t{0}\t{0}\tVERB\tVBD\t_\t0\troot\t_\t_\n"
    rows += "3\t{0}\t{0}\tNOUN\tNN\t_\t2\tobj\t_\t_\n\n"
    return "".join(("# sent_id = {0}\n" + rows).format(word) * 6 for word in HOSTILE)
