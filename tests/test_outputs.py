"""`--output`: never an input, complete or absent, and in the format that its name asks for."""

import bz2
import csv
import gzip
import io
import json
import lzma
import os
import resource
import subprocess
import sys
from compression import zstd
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

import verbclasses
from tests.folders import snapshot
from tests.parses import LEAVE, LEAVE_TOKEN, OPEN, OPEN_TOKEN, conllu
from verbclasses import Clustering, TablesError, VerbclassesError
from verbclasses.pipeline.outputs import TABLE_FORMATS, OutputFile

COMMAND = [sys.executable, "-m", "verbclasses"]
DECOMPRESSORS = {".gz": gzip, ".bz2": bz2, ".xz": lzma, ".zst": zstd}
VERB_FRAMES = [
    ["verb", "frame", "count"],
    ["drink", "subj", "1"],
    ["drink", "subj:obj", "4"],
    ["eat", "subj:obj", "4"],
    ["leak", "subj", "1"],
]


@pytest.fixture
def workspace(write, tmp_path, monkeypatch):
    """The working directory, with a corpus, its tables, small inputs, and links to some."""
    monkeypatch.chdir(tmp_path)
    write("corpus/a.frames", f"{OPEN_TOKEN}\n{LEAVE_TOKEN}\n" * 9)
    write("corpus/a.txt", "She opened the door.")
    write("list.tsv", "verb\tother\tclass\tcluster\tslot\tnoun\nopen\tleave\tA\t1\tobj\tdoor\n")
    verbclasses.run("corpus", "tables")
    Path("symlink.tsv").symlink_to("list.tsv")
    Path("hardlink.tsv").hardlink_to("corpus/a.frames")
    Path("linked").symlink_to("tables")
    return tmp_path


def test_no_command_overwrites_an_input(cli, workspace):
    before = snapshot(workspace)
    run_directory = verbclasses.open_tables("tables").run_folder
    for arguments, message in [
        ("frames corpus/a.frames -o corpus/../corpus/a.frames", "is an input"),
        ("frames corpus -o hardlink.tsv", "is an input"),
        ("frames corpus/* --table -o corpus/a.txt", "is an input"),
        ("frames corpus --parse-only list.tsv -o symlink.tsv", "is an input"),
        ("diff tables corpus -o hardlink.tsv", "is an input"),
        ("cluster tables --ids-from symlink.tsv -o list.tsv", "is an input"),
        ("evaluate list.tsv -o symlink.tsv", "is an input"),
        ("classify tables --verbs list.tsv -o list.tsv", "is an input"),
        ("similar tables --pairs list.tsv -o list.tsv", "is an input"),
        ("plausibility tables list.tsv -o list.tsv", "is an input"),
        ("cluster tables -o linked/clusters.tsv", "belongs to the tables"),
        ("show tables open -o tables/manifest.json", "belongs to the tables"),
        (f"report tables -o {run_directory}/report.html", "belongs to the tables"),
        ("export tables norms -o tables/.verbclasses/lock", "belongs to the tables"),
        ("run corpus --verbs linked/clusters.tsv -o tables", "runs in tables replace it"),
    ]:
        assert message in cli(*arguments.split(), check=False).stderr, arguments
        assert snapshot(workspace) == before


def test_an_earlier_output_beside_the_inputs_is_replaced(cli, workspace):
    for arguments in "export tables norms -o tables/x.tsv", "frames corpus --table -o corpus/x.tsv":
        path = Path(arguments.split()[-1])
        path.write_text("old")
        cli(*arguments.split())
        assert "\topen\t" in path.read_text() or "\nopen\t" in path.read_text()


@pytest.mark.parametrize("name", ["gold.conllu", "gold.conllu.gz"])
def test_parse_replaces_only_its_own_unedited_output(model, write, tmp_path, name):
    encode, decode = (gzip.compress, gzip.decompress) if name.endswith("gz") else (bytes, bytes)
    text, output = write("a.txt", "He left."), write(name, encode(OPEN.encode()))
    with pytest.raises(TablesError, match="was not written by verbclasses"):
        verbclasses.parse(text, output)
    assert decode(output.read_bytes()) == OPEN.encode()

    output.unlink()
    verbclasses.parse(text, output)
    verbclasses.parse(write("a.txt", "They sang."), output)
    assert list(verbclasses.frames(output)) == ["sing subj*they"]
    corrected = encode(decode(output.read_bytes()).replace(b"\tsing\t", b"\tchant\t"))
    output.write_bytes(corrected)
    with pytest.raises(TablesError, match="may have been edited"):
        verbclasses.parse(text, output)
    with pytest.raises(VerbclassesError, match="is an input"):
        verbclasses.parse([text, output], output)
    assert output.read_bytes() == corrected


@pytest.mark.parametrize("name", ["old.tsv", "old.parquet", "old.csv.gz"])
def test_a_failed_write_leaves_the_old_file(sample_tables, write, tmp_path, name):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    output = write(name, "old")
    command = [*COMMAND, "export", sample_tables.folder, "verb-frames", "-o", output]
    result = subprocess.run(command, preexec_fn=limit_file_size, capture_output=True, text=True)
    assert result.stderr == f"Error: cannot write {output}: File too large\n"
    assert (result.returncode, snapshot(tmp_path)) == (4, {output: b"old"})


@pytest.mark.parametrize("suffix", ["", *DECOMPRESSORS])
@pytest.mark.parametrize(("extension", "separator"), [(".TSV", "\t"), (".csv", ","), ("", "\t")])
def test_delimited_formats(toy_tables, tmp_path, extension, separator, suffix):
    path = tmp_path / f"frames{extension}{suffix}"
    OutputFile(str(path), TABLE_FORMATS).write_tables([toy_tables.verb_frames])
    data = DECOMPRESSORS[suffix].decompress(path.read_bytes()) if suffix else path.read_bytes()
    assert list(csv.reader(io.StringIO(data.decode()), delimiter=separator)) == VERB_FRAMES


@given(st.lists(st.text(" ,;\"'ab=", min_size=1).map("x".__add__), min_size=1))
def test_sentences_survive_every_table_format(tmp_path_factory, texts):
    directory, table = (
        tmp_path_factory.getbasetemp(),
        pa.table({"text": texts, "word": [1] * len(texts)}),
    )
    for name in "t.tsv", "t.csv", "t.parquet":
        OutputFile(str(directory / name), TABLE_FORMATS).write_tables([table, table])
    for name, separator in ("t.tsv", "\t"), ("t.csv", ","):
        with (directory / name).open() as file:
            assert [row["text"] for row in csv.DictReader(file, delimiter=separator)] == texts * 2
    assert pyarrow.parquet.read_table(directory / "t.parquet")["text"].to_pylist() == texts * 2


def test_csv_cells_are_no_formulas(tmp_path):
    table = pa.table({"verb": ["=cmd()"], "text": ["@home"]})
    OutputFile(str(tmp_path / "t.csv"), TABLE_FORMATS).write_tables([table])
    assert (tmp_path / "t.csv").read_text() == 'verb,text\n"%3Dcmd()","%40home"\n'


def test_commands_write_the_format_of_the_extension(cli, toy_tables, write, tmp_path):
    cli("export", toy_tables.folder, "verb-frames", "-o", tmp_path / "t.parquet")
    table = pyarrow.parquet.read_table(tmp_path / "t.parquet")
    assert table.schema.types == [pa.string(), pa.string(), pa.int64()]
    assert [list(map(str, row.values())) for row in table.to_pylist()] == VERB_FRAMES[1:]

    files = write("a.conllu", OPEN), write("b.frames", LEAVE_TOKEN)
    cli("frames", *files, "--table", "-o", tmp_path / "t.parquet")
    assert pyarrow.parquet.read_table(tmp_path / "t.parquet")["word"].to_pylist() == [2, None]
    cli("frames", *files, "-o", tmp_path / "t.frames.zst")
    assert list(verbclasses.frames(tmp_path / "t.frames.zst")) == [OPEN_TOKEN, LEAVE_TOKEN]
    cli("show", toy_tables.folder, "eat", "-o", tmp_path / "eat.json")
    assert json.loads((tmp_path / "eat.json").read_text())["tokens"] == 4


@pytest.mark.parametrize("name", ["c.csv", "c.tsv.xz", "c.parquet"])
def test_every_table_format_can_be_read_back(tmp_path, name):
    clustering = Clustering({"01": {"eat": 0.5, "run": 1.0}}, ["sit"])
    OutputFile(str(tmp_path / name), TABLE_FORMATS).write_tables([clustering.to_table()])
    assert Clustering.read(tmp_path / name) == clustering


@pytest.mark.parametrize(
    "arguments",
    [
        "export {} norms -o x.xlsx",
        "export {} norms -o x.json.gz",
        "show {} eat --json -o x.tsv",
        "report {} -o x.pdf",
        "frames absent.conllu -o x.conllu",
    ],
)
def test_another_format_is_refused(cli, toy_tables, tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    result = cli(*arguments.format(toy_tables.folder).split(), check=False)
    assert (result.returncode, snapshot(tmp_path)) == (1, {})
    assert "this output is available as" in result.stderr


def test_a_link_and_the_permissions_of_its_target_are_kept(write, tmp_path):
    target, link = write("private/t.tsv", "old"), tmp_path / "link.tsv"
    target.chmod(0o600)
    link.symlink_to(target)
    OutputFile(str(link), TABLE_FORMATS).write(b"new")
    assert (link.is_symlink(), target.read_text()) == (True, "new")
    assert target.stat().st_mode & 0o777 == 0o600


def run_shell(script, *arguments):
    command = ["bash", "-c", script, "bash", *COMMAND, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize(
    ("redirection", "reason"),
    [(">&-", "it is closed"), ("> /dev/full", "No space left on device")],
)
def test_unwritable_standard_output(toy_tables, redirection, reason):
    result = run_shell(f'"$@" {redirection}', "export", toy_tables.folder, "verb-frames")
    expected = f"Error: cannot write standard output: {reason}\n"
    assert (result.returncode, result.stderr) == (4, expected)


def test_pipes_redirections_and_closed_streams(toy_tables, write):
    arguments = "export", toy_tables.folder, "verb-frames", "--verb=leak", "--verb=absent"
    expected = "verb\tframe\tcount\nleak\tsubj\t1\n"
    assert run_shell('"$@" -o >(cat) 2>&- <&-', *arguments).stdout == expected
    log = write("log", "first\n")
    run_shell(f'"$@" -o /dev/stdout >> {log}', *arguments)
    assert log.read_text() == f"first\n{expected}"
    count = "count", write("a.conllu", LEAVE), "-o", log.with_name("out"), "--workers=2"
    assert run_shell('"$@" >&- 2>&- <&-', *count).returncode == 0


def test_a_report_into_a_read_only_directory(write, tmp_path):
    private = ["unshare", "--map-root-user", "--mount"]
    if sys.platform != "linux" or subprocess.run([*private, "true"]).returncode:
        pytest.skip("needs a private mount namespace, since root can write anywhere else")
    output = verbclasses.count(write("a.conllu", OPEN), tmp_path / "out").folder
    script = f'mount --bind -o ro {output} {output} && "$@"'
    command = [*private, "sh", "-c", script, "sh", *COMMAND, "report", output]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.stderr == f"Error: cannot write {output}/report.html: Read-only file system\n"
    assert result.returncode == 4


def test_no_output_can_control_a_terminal(cli, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    verb, noun, name = "sp\u202ein", "t\u2066op", "a\x1b[2J\u202e"
    sentence = conllu(f"{noun}/NN/2/nsubj {verb}/VBD/0/root \x1b[0m/NN/2/obj")
    write(f"corpus/{name}.conllu", f"# sent_id = {name}\n{sentence}" * 9 + "bad\n\n" + OPEN * 9)
    write(os.fsdecode(b"corpus/\xff.conllu"), LEAVE + "bad\n\n")
    write(f"{name}.tsv", f"verb\tclass\n{verb}\t{name}\nopen\t{name}\n")
    printed = {}
    for arguments in [
        f"run corpus -o out --method iterative --max-size 1 --gold {name}.tsv",
        "frames corpus",
        "frames corpus --table",
        f"show out {verb}",
        f"replicate out --gold {name}.tsv",
        "export out examples",
        "export out skipped",
        f"report out --gold {name}.tsv --clusters 1 -o -",
    ]:
        result = cli(*arguments.split())
        printed[arguments] = result.stdout + result.stderr
    printed["usage"] = cli("run", "--config", f"{name}.toml", check=False).stderr
    for arguments, text in printed.items():
        assert not {"\x1b", "\u202e", "\u2066"} & set(text), arguments
        assert "\\u202e" in text or "%E2%80%AE" in text, arguments
    page = printed[f"report out --gold {name}.tsv --clusters 1 -o -"]
    assert "\\u001b" not in page  # which the page's script would decode
    tokens = write("again.frames", cli("frames", "corpus").stdout)
    assert list(verbclasses.frames(tokens)) == list(verbclasses.frames("corpus"))
