"""A made-up wordnet and corpus, small enough to work through on paper.

entity ─┬─ food ───┬─ bread
        │          └─┐
        ├─ liquid ───┴─ beverage ─┬─ tea        (beverage has two parents)
        │                         └─ coffee (1)
        ├─ organism ─┬─ plant ─ coffee (2)
        │            └─ person ─ Plato          (an instance)
        ├─ location
        ├─ group
        └─ helium, he
"""

import fastavro

# A synset's words, and its pointers: "@" to a hypernym, "@i" to the class of an instance.
SYNSETS = [
    (["entity"], []),
    (["food"], [("@", 0)]),
    (["liquid"], [("@", 0)]),
    (["organism"], [("@", 0)]),
    (["bread"], [("@", 1)]),
    (["beverage"], [("@", 1), ("@", 2)]),
    (["tea"], [("@", 5)]),
    (["coffee"], [("@", 5)]),
    (["plant"], [("@", 3)]),
    (["coffee"], [("@", 8)]),
    (["person"], [("@", 3)]),
    (["Plato"], [("@i", 10)]),
    (["location"], [("@", 0)]),
    (["group"], [("@", 0)]),
    (["helium", "He"], [("@", 0)]),
]

# Plant lies below Life, so it stops the paths that would reach it. Nothing covers helium.
CUT = """class\tsynset
Food\tfood.n.01
Liquid\tliquid.n.01
Life\torganism.n.01
Plant\tplant.n.01
Other\tlocation.n.01, group.n.01
"""

FRAME_TOKENS = """\
drink subj*he obj*coffee
drink subj*he obj*coffee
drink subj*pn*ann obj*tea
drink subj*it obj*tea +passive
drink subj*she
eat subj*plato obj*bread
eat subj obj*bread
eat subj*they obj*plant
eat subj*we obj*xyzzy
leak subj*helium
"""

_LINE = 100  # every line is as long, so that offsets are known in advance


def write_wordnet(folder):
    """In the format of Princeton's database files."""
    data, senses = [], {}
    for at, (words, pointers) in enumerate(SYNSETS):
        listed = " ".join(f"{word} 0" for word in words)
        links = "".join(f"{kind} {target * _LINE:08} n 0000 " for kind, target in pointers)
        line = f"{at * _LINE:08} 00 n {len(words):02x} {listed} {len(pointers):03} {links}| made up"
        data.append(line.ljust(_LINE - 1) + "\n")
        for word in words:
            senses.setdefault(word.lower(), []).append(f"{at * _LINE:08}")
    index = [
        f"{word} n {len(at)} 0 {len(at)} 0 {' '.join(at)}\n" for word, at in sorted(senses.items())
    ]
    folder.mkdir()
    (folder / "data.noun").write_text("".join(data))
    (folder / "index.noun").write_text("".join(index))
    (folder / "lexnames").write_text("00\tnoun.Tops\t1\n")
    return folder


def as_dict(table, **wanted):
    """A table's last column, by its other keys, in the rows that have the wanted values."""
    *keys, value = (name for name in table.column_names if name not in wanted)
    keys = [key for key in keys if key != "weight"]
    return {
        " ".join(row[key] for key in keys): row[value]
        for row in table.to_pylist()
        if wanted.items() <= row.items()
    }


def plain_rows(file):
    """The rows of a table's Avro file, read with nothing of ours."""

    def rows(value):
        if not isinstance(value, dict):
            return [(value,)]
        return [(key, *row) for key, inner in value.items() for row in rows(inner)]

    records = (record.values() for record in fastavro.reader(file))
    return [(key, *row) for key, maps in records for row in rows(maps)]
