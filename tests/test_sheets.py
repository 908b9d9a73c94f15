"""Users' small tables, as spreadsheets save them."""

import pytest

from verbclasses import Clustering, VerbclassesError
from verbclasses.api.arguments import read_verbs
from verbclasses.clustering.gold import read_gold


@pytest.mark.parametrize(
    "text",
    [
        "verb\tclass\neat\t009\nrun\t9.10\n",
        "\ufeffVerb,Class\r\nEat,009\r\nRUN , 9.10",
        'My classes, 2nd try;;\n\n;"verb";"class"\n;"eat";"009"\n;;\n;run;9.10\n',
        "notes\tclasses\tverbs\ngood, this\t009\teat\n\t9.10\trun\n",
        "#,verb,class\n1,eat,009\n2,run,9.10\n",
        "eat\t009\rrun\t9.10\r",
        "# from the appendix\neat;009;\nrun;9.10;\n",
        "verb,class\neat,009\nverb,class\nrun,9.10\neat,009\n",
    ],
)
def test_gold_files(write, text):
    assert read_gold(write("gold", text)) == {"eat": {"009": 1}, "run": {"9.10": 1}}


@pytest.mark.parametrize(
    "text", ["run\n\n Eat \nrun", "Verbs\nverb\neat\nrun\n", "class,verb\n1,eat\n2,run"]
)
def test_verb_lists(write, text):
    assert read_verbs(write("verbs", text)) == ["eat", "run"]


def test_class_names_match_in_any_letter_case(write):
    gold = read_gold(write("gold", "run,Motion\nwalk,MOTION\n"))
    assert gold == {"run": {"Motion": 1}, "walk": {"Motion": 1}}


def test_cluster_files(write):
    path = write("clusters.csv", "verb;cluster;weight\neat;01;0,5\nrun;01;\nsit;;0\n")
    assert Clustering.read(path) == Clustering({"01": {"eat": 0.5, "run": 1}}, ["sit"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("verb\tgroup\neat\t1\n", "needs a header with the columns 'verb' and 'class'"),
        ("eat\nrun\n", "needs a header"),
        ("verb\tclass\neat\n", "line 2: no class"),
        ("verb,class\neat,1,2\n", "line 2: 3 cells, but the header has 2"),
        ("verb,class,class\neat,1,2\n", "two 'class' columns"),
        ('verb,class\neat,"1\nrun,2\n', "quotation mark"),
        ("verb,class,weight\neat,1,nan\n", "line 2: the weight 'nan' is not a number"),
        (b"verb,class\nsaut\xe9,1\n", "line 2: not UTF-8"),
        ("", "has no rows"),
    ],
)
def test_what_cannot_be_read_is_named(write, content, message):
    with pytest.raises(VerbclassesError, match=message):
        read_gold(write("gold", content))
