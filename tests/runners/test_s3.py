"""Input and output on SeaweedFS, an S3 server that checks credentials."""

import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

import verbclasses
from tests.folders import counts
from tests.machine import wait_for
from tests.parses import LEAVE, OPEN
from tools.flink.cluster import free_ports, start_cluster
from verbclasses.pipeline.publish import new_run
from verbclasses.transforms.archives import read_archive, write_archive

pytestmark = pytest.mark.runners

KEY, SECRET = "test-key", "test-secret"


@pytest.fixture(scope="module")
def s3(tmp_path_factory, corpus):
    """A client of a server whose bucket `data` holds the corpus."""
    import boto3
    import botocore.exceptions as errors

    assert shutil.which("weed"), "SeaweedFS is not on the PATH; see .ci/run"
    folder = tmp_path_factory.mktemp("s3")
    user = {"name": "test", "credentials": [{"accessKey": KEY, "secretKey": SECRET}]}
    (folder / "users.json").write_text(json.dumps({"identities": [user | {"actions": ["Admin"]}]}))
    names = [
        f"{part}.port{kind}"
        for part in ("master", "volume", "filer", "s3")
        for kind in ("", ".grpc")
    ]
    ports = dict(zip(names, free_ports(len(names)), strict=True))
    command = [
        *("weed", "server", "-ip=127.0.0.1", "-dir=.", "-master.telemetry=false", "-volume.max=20"),
        *("-master.volumeSizeLimitMB=64", "-s3", "-s3.config=users.json", "-s3.port.iceberg=0"),
        *(f"-{name}={port}" for name, port in ports.items()),
    ]
    client = boto3.client(
        "s3",
        endpoint_url=f"http://127.0.0.1:{ports['s3.port']}",
        aws_access_key_id=KEY,
        aws_secret_access_key=SECRET,
        region_name="us-east-1",
    )

    def make_bucket():
        with suppress(errors.BotoCoreError, errors.ClientError):
            return client.create_bucket(Bucket="data")
        return None

    with (folder / "log").open("wb") as log:
        server = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
    try:
        wait_for(make_bucket, seconds=90)
        for path in corpus.iterdir():
            client.upload_file(path, "data", f"corpus/{path.name}")
        yield client
    finally:
        server.kill()
        server.wait()


@pytest.fixture(autouse=True)
def _only_our_server(s3, monkeypatch):
    monkeypatch.setenv("AWS_ENDPOINT_URL", s3.meta.endpoint_url)
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")


@pytest.fixture
def credentials():
    """As options, so that workers have them only if Beam's options reach them."""
    return f"--s3_access_key_id={KEY}", f"--s3_secret_access_key={SECRET}"


@pytest.fixture
def log_in(monkeypatch):
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", KEY)
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", SECRET)


def names(s3, prefix):
    listed = s3.list_objects_v2(Bucket="data", Prefix=f"{prefix}/").get("Contents", [])
    return [entry["Key"].removeprefix(f"{prefix}/") for entry in listed if entry["Key"][-1] != "/"]


def objects(s3, prefix):
    return {
        name: s3.get_object(Bucket="data", Key=f"{prefix}/{name}")["Body"].read()
        for name in names(s3, prefix)
    }


def assert_holds(s3, prefix, expected):
    stored = objects(s3, prefix)
    folder = json.loads(stored["manifest.json"])["folder"]
    for name, local in counts(expected).items():
        assert stored[f"{folder}/{name}"] == local
    assert SECRET.encode() not in stored["manifest.json"]


def test_workers_read_and_write_objects(cli, s3, credentials, local_tables, request):
    split = "--workers=2", "--block-bytes=4000000"
    cli("count", "s3://data/corpus", "--output", "s3://data/local", *split, *credentials)
    assert_holds(s3, "local", local_tables)
    request.getfixturevalue("log_in")
    # An object has another digest than its file, so the examples differ in that alone.
    printed = [
        [line.split("\t")[:4] for line in cli("export", folder, "examples").stdout.splitlines()]
        for folder in ("s3://data/local", local_tables.folder)
    ]
    assert printed[0] == printed[1]
    assert len(printed[0]) > 2


def test_flinks_workers_do_too(cli, s3, credentials, local_tables, tmp_path):
    s3.put_object(Bucket="data", Key="extra.conllu", Body=OPEN.encode())
    counted = []
    with start_cluster(tmp_path) as cluster:
        options = "-o", "s3://data/flink", "--json", *cluster.options, *credentials
        for extra in [], ["s3://data/extra.conllu"], []:
            done = json.loads(cli("count", "s3://data/corpus/*", *extra, *options).stdout)
            counted.append(done["files"]["counted"])
            assert done["totals"]["sentences"] == local_tables.manifest.totals.sentences + len(
                extra
            )
    assert counted == [len(local_tables.manifest.inputs), 1, 0]
    assert_holds(s3, "flink", local_tables)


def test_flinks_workers_parse_text(cli, s3, credentials, model, write, tmp_path):
    text = write("story.txt", "".join(f"She opened {n} doors. He left.\n" for n in range(5000)))
    s3.upload_file(text, "data", "text/story.txt")
    with start_cluster(tmp_path) as cluster:
        for command, output in ("parse", "s3://data/parsed/"), ("count", "s3://data/from-text"):
            cli(command, "s3://data/text", "-o", output, *cluster.options, *credentials)
    verbclasses.parse(text, tmp_path / "story.conllu")
    assert objects(s3, "parsed") == {"story.conllu": (tmp_path / "story.conllu").read_bytes()}
    assert_holds(s3, "from-text", verbclasses.count(tmp_path / "story.conllu", tmp_path / "out"))


@pytest.mark.usefixtures("log_in", "model")
def test_flinks_workers_take_saved_parses(cli, s3, credentials, tmp_path):
    s3.put_object(Bucket="data", Key="diary/today.txt", Body=b"She opened the door.")
    verbclasses.count("s3://data/diary", "s3://data/from-diary")
    # A forged parse shows in the tables only if the text is not parsed again.
    [name] = [name for name in names(s3, "from-diary") if name.endswith(".parses")]
    [parses] = read_archive(path := f"s3://data/from-diary/{name}", "parses.json")
    write_archive(path, {"parses.json": parses.replace(b"door", b"gate")})
    s3.delete_object(Bucket="data", Key="diary/today.txt")
    s3.put_object(Bucket="data", Key="diary/monday.txt", Body=b"She opened the door. He left.")
    with start_cluster(tmp_path) as cluster:
        arguments = "s3://data/diary", "-o", "s3://data/from-diary", "--replace-corpus"
        cli("count", *arguments, *cluster.options, *credentials)
    nouns = verbclasses.export("s3://data/from-diary", "slot-nouns")["noun"].to_pylist()
    assert sorted(nouns) == ["gate", "he", "she"]


@pytest.mark.usefixtures("log_in")
def test_reruns_and_the_other_commands(cli, s3, corpus, tmp_path):
    small = "s3://data/corpus/small file.conllu"
    for cut in "paper", "lexicographer", "paper":
        cli("run", small, "--output", "s3://data/nightly", "--cut", cut)
        cli("run", corpus / "small file.conllu", "--output", tmp_path, "--cut", cut)
    stored = objects(s3, "nightly")
    assert len({name.partition("/")[0] for name in stored if name.startswith("tables-")}) == 2
    assert stored["clusters.tsv"] == (tmp_path / "clusters.tsv").read_bytes()

    ids = "--ids-from", tmp_path / "clusters.tsv"
    cli("cluster", "s3://data/nightly", *ids, "--output", "s3://data/results/clusters.tsv")
    assert objects(s3, "results") == {"clusters.tsv": stored["clusters.tsv"]}
    verb = verbclasses.export(tmp_path, "verb-frames")["verb"][0].as_py()
    assert cli("show", "s3://data/nightly", verb).stdout == cli("show", tmp_path, verb).stdout
    cli("report", "s3://data/nightly")
    assert objects(s3, "nightly") == stored
    assert cli("frames", small).stdout == cli("frames", corpus / "small file.conllu").stdout

    s3.put_object(Bucket="data", Key="broken/a.conllu.gz", Body=b"not an archive")
    failed = cli("count", "s3://data/broken", "--output", "s3://data/nightly", check=False)
    assert "s3://data/broken/a.conllu.gz is a truncated or damaged archive" in failed.stderr
    assert objects(s3, "nightly") == stored


@pytest.mark.usefixtures("log_in")
def test_only_changed_objects_are_read(s3, write, tmp_path):
    def put(name, text):
        s3.put_object(Bucket="data", Key=f"growing/{name}", Body=text.encode())

    def recount():
        outcome = verbclasses.run("s3://data/growing", "s3://data/growing/out", block_bytes=500)
        return outcome.summary.status, outcome.summary.files.counted

    put("a.conllu", OPEN * 9)
    put("b.conllu", LEAVE * 9)
    put("out/notes.txt", "mine")
    assert [recount(), recount()] == [("published", 2), ("unchanged", 0)]
    s3.delete_object(Bucket="data", Key="growing/b.conllu")
    put("c.conllu", LEAVE * 9)
    assert recount() == ("published", 0)
    sizes = set()
    for noun in "gate", "book", "case":
        put("a.conllu", OPEN.replace("door", noun) * 9)
        assert recount() == ("published", 1)
        sizes.add(len(objects(s3, "growing/out/.verbclasses")))
    assert len(sizes) == 1
    assert objects(s3, "growing/out")["notes.txt"] == b"mine"
    whole = write("whole.conllu", OPEN.replace("door", "case") * 9 + LEAVE * 9)
    assert_holds(s3, "growing/out", verbclasses.count(whole, tmp_path / "out"))
    assert len(verbclasses.diff("s3://data/growing/out")) == 0


@pytest.mark.usefixtures("log_in")
def test_a_live_run_holds_the_folder_and_a_killed_one_does_not(s3, local_tables):
    arguments = "s3://data/corpus", "s3://data/contested"
    command = [sys.executable, "-m", "verbclasses", "count", arguments[0], "-o", arguments[1]]
    with ThreadPoolExecutor() as pool, new_run("s3://data/held"):
        refused = pool.submit(verbclasses.count, arguments[0], "s3://data/held")
        with subprocess.Popen([*command, "--block-bytes=400000"]) as victim:
            wait_for(lambda: any(".counts" in name for name in names(s3, "contested")))
            victim.kill()
        assert any(name.endswith(".claim") for name in names(s3, "contested"))
        verbclasses.count(*arguments)
        assert isinstance(refused.exception(), verbclasses.BusyError)
    assert_holds(s3, "contested", local_tables)
    assert not [name for name in names(s3, "contested") if name.endswith((".claim", ".part"))]
    assert names(s3, "held") == []


@pytest.mark.usefixtures("log_in")
def test_mistakes_are_named(cli, s3, corpus, tmp_path):
    def error(source, output, *options):
        return cli("count", source, "--output", output, *options, check=False).stderr

    assert "s3://data/nonesuch matches no files" in error("s3://data/nonesuch", "s3://data/out")
    wrong = f"--s3_access_key_id={KEY}", "--s3_secret_access_key=wrong"
    assert "cannot list s3://data/corpus" in error("s3://data/corpus", tmp_path, *wrong)
    assert "cannot write tables to s3://data/out" in error(corpus, "s3://data/out", *wrong)

    s3.put_object(Bucket="data", Key="theirs/clusters.tsv", Body=b"mine")
    failed = cli("run", corpus, "--output", "s3://data/theirs", check=False)
    assert "was not written by verbclasses" in failed.stderr
    assert objects(s3, "theirs") == {"clusters.tsv": b"mine"}
