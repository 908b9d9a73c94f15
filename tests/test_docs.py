import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.folders import summary
from tests.parses import OPEN
from verbclasses.cli.commands import commands
from verbclasses.core import bundled

DOCS = Path(__file__).parents[1] / "docs"


def examples(page, language):
    return re.findall(f"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def test_the_python_examples_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names = {}
    for page in "python.md", "tables.md":
        for example in examples(page, "python"):
            exec(example, names)
    printed = capsys.readouterr().out
    assert "{'1': {'appear': 1.0, 'seem': 1.0}" in printed
    assert "More with drink" in printed
    assert "VerbToken(verb='drink', frame='subj:obj'" in printed
    assert "'class': 'noun.food'" in printed
    assert "'subj:obj':" in printed


@pytest.fixture
def follow(write, tmp_path):
    """Runs a page's commands, beside the files that they name. Gives what they print."""
    write("corpus/sample.frames.xz", bundled.FRAME_TOKENS.read_bytes())
    write("new/a.frames", "blog subj*she obj*story\n" * 9)
    write("texts/a.txt", "She gave him a book. The lamp glimmered. He sent it to her.")
    write("verbs.txt", "give\nglimmer\n")
    rows = "She _ she PRON _ 1 nsubj _ _ _ 2", "left _ leave VERB _ 2 root _ _ _ 0"
    write("parlamint.vert", "\n".join(["<s>", *rows, "</s>\n"]).replace(" ", "\t"))
    write("tagged.vrt", "<s>\nShe\tPP\nleft\tVVD\n</s>\n")

    def follow(page):
        lines = "".join(examples(page, "sh")).splitlines()
        script = "\n".join(line for line in lines if line.startswith(("verbclasses", "cp ")))
        path = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
        options = {"cwd": tmp_path, "env": os.environ | path, "encoding": "utf-8"}
        return subprocess.check_output(["sh", "-ec", script], **options)

    return follow


def test_the_readme_shows_real_output(follow):
    printed = follow("../README.md")
    [shown] = examples("../README.md", "text")
    assert re.search(r"(?s)\ndrink: .*\neat and drink: .*\nwhisper\t.*\nsend\tcounted", printed)
    # The clusters themselves may differ with the machine's BLAS.
    outline = (
        line.split()[0] for line in shown.splitlines() if line[:1].isalpha() or line[:2] == "  "
    )
    assert re.search(r"(?ms)" + ".*".join(f"^ *{word}" for word in outline), printed)


def test_the_lexicon_examples_run(follow, tmp_path):
    assert re.search(r"(?s)\ndrink: .*\neat and drink: .*\nsend\tcounted", follow("lexicon.md"))
    assert 'class="grid"' in (tmp_path / "latent.html").read_text("utf-8")


def test_the_three_jobs_run(follow, model, tmp_path):
    follow("guide.md")
    for name, row in {
        "norms": "give\tcounted\t1\t",
        "tokens": "\tgive\tsubj:obj:obj\t",
        "classes": "glimmer\t1\tlight_emission-43.1\t",
        "changes": "new-verb\tblog\t",
    }.items():
        assert row in (tmp_path / f"{name}.tsv").read_text()


def test_the_input_examples_run(follow, model, tmp_path):
    follow("inputs.md")
    assert "\tglimmered\t" in (tmp_path / "parsed" / "a.conllu").read_text()


@pytest.mark.parametrize(
    "page", [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            titles = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]


def test_the_architecture_names_real_files():
    folders = "verbclasses", "pipeline", "transforms", "clustering", "tools", "benchmarks"
    files = [f"/{path}" for folder in folders for path in (DOCS.parent / folder).rglob("*.py")]
    named = set(re.findall(r"`([\w/]+\.py)`", (DOCS / "architecture.md").read_text("utf-8")))
    assert {name for name in named if not any(f.endswith(f"/{name}") for f in files)} == {
        "setup.py"
    }


def test_every_command_and_option_is_in_the_manual():
    manual = (DOCS / "commands.md").read_text("utf-8") + (DOCS / "tables.md").read_text("utf-8")
    manual += (DOCS / "lexicon.md").read_text("utf-8")
    for name, command in commands.commands.items():
        assert f"`{name} " in manual
        for option in command.params:
            assert re.search(
                rf"{(option.secondary_opts or option.opts)[0]}\b", manual
            ) or not option.opts[0].startswith("--")


def test_the_scheduling_examples_run(write, tmp_path):
    page = (DOCS / "scheduling.md").read_text("utf-8").replace("/srv/verbs", str(tmp_path))
    page = page.replace("/opt/verbclasses/bin", str(Path(sys.executable).parent))
    settings, cron, *units, dag = re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)
    write("nightly.toml", settings)
    commands = [
        cron.split(maxsplit=5)[-1],
        re.search("ExecStart=(.*)", units[0])[1],
        re.search('bash_command="(.*)"', dag)[1],
    ]
    for number, command in enumerate(commands, 1):
        write(f"corpus/{number}.conllu", OPEN * 5 * number)
        # As bare as a scheduler's: no PATH to speak of, no home, and another working folder.
        printed = subprocess.check_output(command, shell=True, cwd="/", env={}, text=True)
        files = summary(tmp_path / "tables")["files"]
        assert (files["total"], files["counted"]) == (number, 1)
        assert printed.count("\n") == ("--json" in command)
    if shutil.which("systemd-analyze"):
        saved = [write(unit.split()[1], unit) for unit in units]
        checked = subprocess.run(["systemd-analyze", "verify", *saved], capture_output=True)
        assert (checked.returncode, b"verbclasses." in checked.stderr) == (0, False)
