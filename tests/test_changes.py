"""From one run to the next: cluster ids, and `diff`."""

import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency

import verbclasses
from tests import planted
from verbclasses import Clustering, TablesError
from verbclasses.clustering.continuity import moved_verbs, with_ids_of


def clustering(**clusters):
    return Clustering({name[1:]: dict.fromkeys(verbs, 1.0) for name, verbs in clusters.items()}, [])


def test_ids_follow_the_verbs():
    old = clustering(_1="abcd", _2="efg", _7="hi", _3="jk")
    new = clustering(_1="efgdwxyz", _2="abc", _3="hijk", _4="uv")
    assert with_ids_of(old, new).clusters == (
        clustering(_2="efgdwxyz", _1="abc", _3="hijk", _8="uv").clusters
    )
    assert moved_verbs(old, new) == {"d": ("1", "1"), "h": ("7", "3"), "i": ("7", "3")}


def test_a_cluster_of_leftovers_continues_none():
    old, new = clustering(_1="abc", _2="def"), clustering(_1="ad", _2="b", _3="c", _4="ef")
    assert list(with_ids_of(old, new).clusters) == ["3", "1", "4", "2"]


CLUSTERINGS = st.lists(st.sets(st.sampled_from("abcdefgh"), min_size=1), max_size=6).map(
    lambda groups: Clustering.numbered([dict.fromkeys(sorted(g), 1.0) for g in groups], ())
)


@given(CLUSTERINGS, CLUSTERINGS)
def test_only_ids_change_and_only_once(old, new):
    renamed = with_ids_of(old, new)
    assert list(renamed.clusters.values()) == list(new.clusters.values())
    assert with_ids_of(renamed, new) == renamed
    assert moved_verbs(renamed, renamed) == {}


def test_ids_survive_growth_and_a_count_in_between(cli, write, tmp_path):
    corpus, output = write("corpus/a.frames", planted.frame_tokens()).parent, tmp_path / "out"
    first = verbclasses.run(corpus, output, clusters=6).clustering
    # The last cluster grows to be the largest, and one verb takes up another's ways.
    name = next(name for name, verbs in planted.CLASSES.items() if verbs[0] in first.clusters["6"])
    mover, model = min(first.clusters["5"]), planted.CLASSES[name][0]
    uses = [line.partition(" ")[2] for line in planted.frame_tokens().splitlines() if model in line]
    newcomers = ["newax", "newbx", *[mover] * 30]
    write("corpus/b.frames", "".join(f"{verb} {use}\n" for verb in newcomers for use in uses))
    outcome = verbclasses.run(corpus, output, clusters=6)
    assert outcome.clustering.clusters["6"].keys() == {*first.clusters["6"], *newcomers}
    assert all(outcome.clustering.clusters[id].keys() == first.clusters[id].keys() for id in "1234")
    assert (outcome.summary.clustering.kept_ids, outcome.summary.clustering.moved_verbs) == (6, 1)

    published = (output / "clusters.tsv").read_text()
    assert cli("cluster", output, "--clusters=6").stdout != published
    again = cli("cluster", output, "--clusters=6", "--ids-from", output / "clusters.tsv")
    assert again.stdout == published

    header, *rows = (line.split("\t") for line in cli("diff", output).stdout.splitlines())
    rows = [dict(zip(header, row, strict=True)) for row in rows]
    assert [row["verb"] for row in rows if row["change"] == "new-verb"] == ["newax", "newbx"]
    assert {row["verb"] for row in rows if row["change"] == "frame-shift"} == {mover}
    [moved] = (row for row in rows if row["change"] == "moved-verb")
    assert (moved["verb"], moved["old_cluster"], moved["new_cluster"]) == (mover, "5", "6")
    sure = first.grounds[mover, "5"].confidence, outcome.clustering.grounds[mover, "6"].confidence
    assert float(moved["confidence"]) == min(sure)
    assert moved["detail"].endswith(f"; now with newax, newbx, {model}")

    write("corpus/c.frames", "rain subj")
    verbclasses.count(corpus, output)
    last = verbclasses.run(corpus, output, clusters=6).clustering
    assert last.clusters["6"].keys() == outcome.clustering.clusters["6"].keys()


def corpus_of(counts):
    return "".join(f"{use}\n" * times for use, times in counts.items())


def test_a_diff_of_two_corpora(write):
    old = {"eat subj": 30, "eat subj obj": 10, "go subj": 5, "go subj adv": 5, "wot subj": 2}
    new = {"eat subj": 20, "eat subj obj": 60, "go subj": 50, "go subj adv": 50, "=x subj": 1}
    table = verbclasses.diff(write("a.frames", corpus_of(old)), write("b.frames", corpus_of(new)))
    g2 = 2 * (30 * math.log(1.8) + 10 * math.log(3 / 7) + 20 * math.log(0.6) + 60 * math.log(9 / 7))
    rows = [row for row in table.to_pylist() if row["change"] != "moved-verb"]
    assert [tuple(row.values())[:9] for row in rows] == [
        ("new-verb", "=x", "", 0, 1, None, None, None, None),
        ("lost-verb", "wot", "", 2, 0, None, None, None, None),
        ("frame-shift", "eat", "subj", 30, 20, 0.75, 0.25, round(g2, 3), -1.585),
        ("frame-shift", "eat", "subj:obj", 10, 60, 0.25, 0.75, round(g2, 3), 1.585),
    ]


def test_frame_shifts_agree_with_scipy(write, tmp_path):
    pick = random.Random(0).choice
    uses = [f"{verb} subj{rest}" for verb in "abcde" for rest in ("", " obj", " adv", " to")]
    sides = [{use: pick([0, 1, 5, 40]) for use in uses} for _ in "ab"]
    expected = {}
    for use in uses:
        tokens = [sum(n for other, n in side.items() if other[0] == use[0]) for side in sides]
        cells = [[side[use], all - side[use]] for side, all in zip(sides, tokens, strict=True)]
        if cells[0][0] + cells[1][0]:
            g2 = chi2_contingency(cells, correction=False, lambda_="log-likelihood").statistic
            expected |= {use: g2} if g2 >= 3.84 else {}
    for side in sides:
        verbclasses.count(write("a.frames", corpus_of(side)), tmp_path / "out")

    def shifts(**options):
        rows = verbclasses.diff(tmp_path / "out", **options).to_pylist()
        return {
            f"{row['verb']} {row['frame'].replace(':', ' ')}": row["log_likelihood"]
            for row in rows
            if row["change"] == "frame-shift"
        }

    assert shifts() == pytest.approx(expected, abs=0.001)
    assert list(shifts(top=4)) == sorted(expected, key=expected.get, reverse=True)[:4]
    assert set(shifts(verbs=["B", "xyzzy"])) == {use for use in expected if use[0] == "b"} != set()


def test_a_diff_with_nothing_to_say(cli, write, tmp_path, sample_tables):
    result = cli("diff", sample_tables.folder, sample_tables.run_folder)
    assert result.stdout.count("\n") == 1
    assert result.stderr == "new-verb: 0; lost-verb: 0; frame-shift: 0; moved-verb: 0\n"
    with pytest.raises(TablesError, match="holds only one run"):
        verbclasses.diff(sample_tables)
    verbclasses.count(write("a.frames", "go subj"), tmp_path / "out", cut="lexicographer")
    assert "they differ in --cut" in cli("diff", sample_tables.folder, tmp_path / "out").stderr
