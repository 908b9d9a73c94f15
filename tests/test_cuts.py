"""The finer cuts, and classes derived after counting."""

import numpy as np
import pyarrow as pa
import pytest

import verbclasses
from tests.toy import FRAME_TOKENS, as_dict
from verbclasses.clustering.noun_classes import fitted_cut
from verbclasses.core.ascent import Classes
from verbclasses.core.cut import read_cut
from verbclasses.core.taxonomy import bundled_taxonomy


def test_every_synset_gets_its_own_lexicographer_file():
    taxonomy = bundled_taxonomy()
    classes = Classes.on_cut(taxonomy, read_cut("lexicographer", taxonomy))
    assert len(classes.names) == 26
    assert (classes.credit.data == 1).all()
    assert classes.names.take(classes.credit.indices).to_pylist() == taxonomy.files.to_pylist()
    [sandwich] = classes.of(pa.array(["sandwich"])).indices
    assert classes.names[sandwich].as_py() == "noun.food"


@pytest.mark.parametrize(
    ("share", "expected"),
    [
        # Beverage gathers 6 teas and half of 4 coffees. Food is left with 5 loaves.
        (0.45, "beverage entity"),
        # Now it passes 4 to each of its parents, and only food has enough.
        (0.55, "entity food"),
        (0.3, "bread entity tea"),
    ],
)
def test_the_fitted_cut(toy_tables, share, expected):
    nouns, counts = pa.array(["tea", "coffee", "bread"]), np.array([6.0, 4, 5])
    cut = fitted_cut(toy_tables.taxonomy, nouns, counts, share)
    assert sorted(cut) == [f"{name}.n.01" for name in expected.split()]


@pytest.mark.parametrize("name", ["lexicographer", "fitted"])
def test_a_cut_chosen_later_equals_one_that_was_counted(cli, write, tmp_path, name):
    corpus, cut = write("a.frames", FRAME_TOKENS), tmp_path / "cut.tsv"
    first = verbclasses.count(corpus, tmp_path / "first")
    cli("export", first.folder, "cut", "--cut", name, "-o", cut)
    second = verbclasses.count(corpus, tmp_path / "second", cut=cut)
    for table in "slot-classes", "frame-classes", "preferences":
        later = as_dict(verbclasses.export(first, table, cut=name))
        assert later == pytest.approx(as_dict(verbclasses.export(second, table)))
        assert later.keys() != as_dict(verbclasses.export(first, table)).keys()


def test_counting_cannot_fit_a_cut(write, tmp_path):
    with pytest.raises(verbclasses.VerbclassesError, match="made from the counts"):
        verbclasses.count(write("a.frames", FRAME_TOKENS), tmp_path / "out", cut="fitted")
