"""Tables that an earlier release wrote, of `toy`'s corpus. They are never written again.

From format 3 on, the corpus's last token comes from a parsed sentence, so that there is an example.

A new format version adds a folder to `stored/`, and the old ones must go on passing.
"""

import shutil
from pathlib import Path

import pytest

import verbclasses
from tests.toy import as_dict
from verbclasses.core.schemas import FORMAT_VERSION, LAYOUTS

STORED = Path(__file__).with_name("stored")
pytestmark = pytest.mark.parametrize("version", range(2, FORMAT_VERSION + 1))


def test_they_open_whole(version):
    tables = verbclasses.open_tables(STORED / f"format-{version}")
    assert (tables.faults(), tables.manifest.totals.verb_tokens) == ([], 10)
    for name in LAYOUTS:
        rows = sum(file.rows for file in tables.manifest.files if file.table == name)
        if version >= 3 or name not in ("slot-totals", "examples"):
            assert len(tables.read(name)) == rows > 0
    assert as_dict(tables.verb_frames) == {
        "drink subj": 1,
        "drink subj:obj": 4,
        "eat subj:obj": 4,
        "leak subj": 1,
    }
    assert as_dict(tables.read("slot-nouns"), verb="drink", slot="obj") == {
        "subj:obj coffee": 2,
        "subj:obj tea": 2,
    }
    assert as_dict(tables.read("verb-features"), verb="drink") == {"voice passive": 1}
    assert as_dict(tables.read("slot-totals", ["obj"]), noun="tea") == {"obj": 2}
    # Tea is a beverage, and so half food and half liquid. So is one of coffee's two senses.
    assert as_dict(tables.read("slot-classes"), verb="drink", frame="subj:obj", slot="obj") == {
        "Food": 1.5,
        "Liquid": 1.5,
        "Plant": 1,
    }
    synsets = as_dict(tables.slot_synsets(["drink"]), verb="drink", frame="subj:obj", slot="obj")
    assert synsets["beverage.n.01"] == 3
    assert verbclasses.cluster(tables, method="iterative").verbs == ["drink", "eat", "leak"]


def test_their_verbs_can_be_looked_up(version):
    folder = STORED / f"format-{version}"
    assert verbclasses.profile(folder, "drink").slots[1].synset.name == "beverage.n.01"
    leak = verbclasses.profile(folder, "leak")
    quoted = [
        (found.text, Path(found.file).name, found.sentence) for found in leak.frames[0].examples
    ]
    assert quoted == [("Helium leaks", "leak.conllu", "s1")] * (version >= 3)
    assert leak.clusters
    assert ("Helium" in verbclasses.report(folder)) == (version >= 3)


def test_a_run_can_follow_them(version, write, tmp_path):
    output = shutil.copytree(STORED / f"format-{version}", tmp_path / "out")
    corpus = write("a.frames", "drink subj\nrain subj")
    with pytest.raises(verbclasses.CorpusError, match="would drop 10 of the 10 records"):
        verbclasses.run(corpus, output, method="iterative")
    outcome = verbclasses.run(corpus, output, method="iterative", replace_corpus=True)
    assert (outcome.summary.repaired, outcome.summary.kept_edits) == ([], [])
    changes = verbclasses.diff(output).to_pydict()
    assert [*zip(changes["change"], changes["verb"], strict=True)][:3] == [
        ("new-verb", "rain"),
        ("lost-verb", "eat"),
        ("lost-verb", "leak"),
    ]
