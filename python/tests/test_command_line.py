"""The command that comes with the package, and that both give the same results."""

import json
import os
import signal
import subprocess
import sysconfig
from pathlib import Path

import pandas as pd
import pytest
from samples import ANSWER_STYLES, PUZZLE, SHORT, SOLUTION, TWOFOLD, styled

import gridlane

COMMAND = Path(sysconfig.get_path("scripts"), "gridlane")


def command_line(arguments, lines=()):
    text = "".join(f"{line}\n" for line in lines)
    done = subprocess.run(
        [COMMAND, *arguments.split()], input=text, stdout=subprocess.PIPE, text=True, check=False
    )
    return done.stdout.splitlines()


def test_shuffle_matches():
    puzzles = [PUZZLE, SHORT, TWOFOLD, SOLUTION] * 50
    expected = command_line("shuffle -q --seed 8 --copies 3", puzzles)
    assert gridlane.shuffle(puzzles, seed=8, copies=3) == expected


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("", {}),
        ("--symmetry mirror --clues 26-27", {"symmetry": "mirror", "clues": (26, 27)}),
        ("--rating 2.0-2.6 --clues 24..30", {"rating": "2.0-2.6", "clues": "24..30"}),
        ("--rating >4.4", {"rating": ">4.4"}),
    ],
)
def test_generate_matches(flags, options):
    expected = command_line(f"generate -q -n 100 --seed 9 {flags}")
    assert gridlane.generate(100, seed=9, text=True, **options) == expected


@pytest.mark.parametrize("kind", ["csv", "jsonl", "parquet"])
def test_both_read_every_text_alike(kind, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    odd = [SHORT, "no idea", "-" * 81, f"{PUZZLE} {TWOFOLD}", f" {PUZZLE}\n", "é" * 81, "7"]
    texts = [
        styled(style, grid) for style in ANSWER_STYLES for grid in (PUZZLE, SOLUTION, SHORT)
    ] + odd
    table = pd.DataFrame(
        {"puzzle": [PUZZLE] * len(texts) + texts, "response": texts + [SOLUTION] * len(texts)}
    )
    name = f"table.{kind}"
    if kind == "jsonl":
        table.to_json(name, orient="records", lines=True)
    else:
        getattr(table, f"to_{kind}")(name, index=False)

    lines = command_line(f"validate -q --scores -f jsonl --answers {name} {name}")
    rows = pd.DataFrame(map(json.loads, lines))
    assert rows.verdict.tolist() == gridlane.validate(table.puzzle, table.response).tolist()
    for column, scores in gridlane.score_each(table.puzzle, table.response)._asdict().items():
        assert rows[column].tolist() == scores.tolist()


@pytest.mark.parametrize(
    ("arguments", "text", "code"),
    [("solve", PUZZLE, 0), ("solve", f"{PUZZLE}\n{SHORT}", 1), ("nothing", "", 2), ("-V", "", 0)],
)
def test_the_command_has_its_exit_codes(arguments, text, code):
    done = subprocess.run(
        [COMMAND, arguments], input=text.encode(), capture_output=True, check=False
    )
    assert done.returncode == code


def test_the_command_starts_without_numpy():
    timed = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    done = subprocess.run([COMMAND, "--version"], env=timed, capture_output=True, check=True)
    assert done.stdout.decode().split()[:2] == ["gridlane", gridlane.__version__]
    assert b"signal" in done.stderr
    assert b"numpy" not in done.stderr


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_ends_the_command():
    arguments = [COMMAND, "generate", "-q", "-n", str(10**12)]
    with subprocess.Popen(
        arguments,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == -signal.SIGINT
