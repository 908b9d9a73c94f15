import math
import statistics

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import verbclasses
from verbclasses.clustering.norms import RATES, wilson

USES = {
    "subj": "intransitive",
    "subj part ap pp*to adv": "intransitive",
    "subj obj +passive": "transitive passive",
    "subj obj obj pp*to": "transitive double_object",
    "subj obj part pp*in pp*to adv": "transitive to_dative",
    "subj obj pp*toward": "transitive",
    "subj obj to": "transitive infinitive",
    "subj inf": "infinitive",
    "subj ger": "",
    "subj pp*that pp*obj": "intransitive",
    "subj pp*to that": "clause",
    "subj wh": "clause",
    "subj obj sent +quote": "transitive clause",
}


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    folder = tmp_path_factory.mktemp("norms")
    lines = [f"v{at:02}x {slots}" for at, slots in enumerate(USES)]
    lines += ["eat subj obj"] * 4 + ["eat subj"] * 2 + ["eat subj adv", "eat subj obj adv +passive"]
    (folder / "a.frames").write_text("\n".join(lines))
    return verbclasses.count(folder / "a.frames", folder / "out")


def test_each_frame_counts_under_its_kinds(tables):
    _, *rows = verbclasses.export(tables, "norms").to_pylist()
    assert [" ".join(name for name in RATES if row[name]) for row in rows] == [*USES.values()]


def test_rates_and_entropy_have_counts_and_intervals(tables):
    [eat] = verbclasses.export(tables, "norms", ["eat"]).to_pylist()
    assert (eat["status"], eat["tokens"], eat["frame_types"]) == ("counted", 8, 4)
    assert (eat["transitive"], eat["transitive_count"], eat["passive_count"]) == (5 / 8, 5, 1)
    interval = stats.binomtest(5, 8).proportion_ci(method="wilson")
    assert (eat["transitive_low"], eat["transitive_high"]) == pytest.approx(interval, abs=1e-6)
    reach = 1.96 * statistics.pstdev([1, 1, 1, 1, 2, 2, 3, 3]) / math.sqrt(8)
    entropy = [eat[f"frame_entropy{end}"] for end in ("", "_low", "_high")]
    assert entropy == pytest.approx([1.75, 1.75 - reach, 1.75 + reach], abs=1e-4)
    [two] = verbclasses.export(tables, "norms", ["eat"], frame_types=2).to_pylist()
    assert two["frame_entropy"] == pytest.approx(stats.entropy([4, 2], base=2), abs=1e-6)
    assert two["transitive"] == 5 / 8


@given(st.integers(0, 500), st.integers(0, 500))
def test_the_interval_is_wilsons(hits, misses):
    total = hits + misses + 1
    _, *ends = wilson(np.array(float(hits)), np.array(float(total)))
    assert ends == pytest.approx(
        stats.binomtest(hits, total).proportion_ci(method="wilson"), abs=1e-6
    )


def test_an_absent_verb_gets_a_row_that_says_so(tables, cli, write):
    printed = cli("export", tables.folder, "norms", "--verbs", write("v.txt", "Zap\neat\n")).stdout
    header, eat, zap = (line.split("\t") for line in printed.splitlines())
    assert eat[:4] == ["eat", "counted", "8", "0.625"]
    assert zap[:7] == ["zap", "not in the corpus", "0", "", "", "", "0"]
    ends = "", "_low", "_high", "_count"
    assert header[:7] == ["verb", "status", "tokens", *(f"transitive{end}" for end in ends)]
    assert verbclasses.export(tables, "norms", ["zap"])["frame_entropy"].to_pylist() == [None]


def test_verbs_outside_parse_only_are_marked(write, tmp_path, model):
    corpus = write("a.txt", "She ate bread and drank tea. He slept.")
    partial = verbclasses.count(corpus, tmp_path / "out", parse_only=["eat", "sing"])
    norms = verbclasses.export(partial, "norms", ["drink", "eat", "sing", "sleep"])
    unlisted = "not in --parse-only"
    assert norms["status"].to_pylist() == [unlisted, "counted", "not in the corpus", unlisted]


def test_a_list_of_verbs_as_people_type_it(cli, sample_tables, write):
    verbs = write("verbs.txt", "To tell\ngave\npick up\n")
    result = cli("export", sample_tables.folder, "norms", "--verbs", verbs)
    assert "\ntell\tcounted" in result.stdout
    assert "No counts for (2): gave (give?), pick_up" in result.stderr
    assert "--particles lemma" in result.stderr


def test_a_form_in_parse_only_is_named_before_any_parsing(write, caplog):
    verbclasses.frames(write("a.frames", ""), parse_only=["gave", "saw", "tell"])
    assert caplog.messages == ["--parse-only takes lemmas, and may find none of: gave (give?)"]
