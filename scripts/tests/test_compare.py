import shlex
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from fake_solver import MULTIPLE, UNIQUE, UNSOLVABLE

from comparison.results import Mode, Result

SCRIPT = Path(__file__).parents[1] / "compare.py"
FAKE = Path(__file__).with_name("fake_solver.py")


def peer(habit, nanoseconds):
    return f"--peer={habit}={shlex.quote(str(FAKE))} peer {habit} {nanoseconds}"


@pytest.fixture
def compare(tmp_path):
    dataset = tmp_path / "this&that.txt"
    dataset.write_text(f"{UNIQUE}\n{MULTIPLE}\n{UNSOLVABLE}\n")
    command = [sys.executable, SCRIPT, dataset, "--gridlane", FAKE]
    quick = ["--rounds=1", "--seconds=0.0001", "--at-least=10"]
    return lambda *options: subprocess.run(
        [*command, *quick, *options], capture_output=True, encoding="utf-8", check=False
    )


def test_the_table_has_times_and_ratios_to_the_fastest_peer(compare):
    backends = ["--backend=avx2", "--backend=portable"]
    done = compare(peer("plain", 3000), peer("different", 1000), *backends)
    assert done.returncode == 0, done.stderr
    assert [line for line in done.stdout.splitlines() if "this&that" in line] == [
        "| this&that | 50 | 3,000 | 1,000 | 100 | 500 | **10.0×** | **2.0×** |",
        "| this&that | 50 | 3,000 | 1,000 | 200 | 1,000 | **5.0×** | **1.0×** |",
    ]


def test_slow_puzzles_still_get_the_smallest_sample(compare):
    assert "| this&that | 10 |" in compare(peer("plain", 1_000_000)).stdout


def test_the_chart_has_bars_as_long_as_the_ratios(compare, tmp_path):
    compare(peer("plain", 1000), "--chart", tmp_path / "chart.svg")
    chart = ElementTree.parse(tmp_path / "chart.svg")
    assert {"this&that", "10.0×", "5.0×"} <= {text.text for text in chart.findall("{*}text")}
    solve, unique, _legend = (float(bar.get("width")) for bar in chart.findall("{*}rect"))
    assert solve == 2 * unique


def test_a_ratio_is_taken_within_each_round():
    peers = {"a": [10, 90, 300], "b": [20, 80, 400]}
    assert Result("set", Mode.SOLVE, 1, {"ours": [1, 40, 50]}, peers).ratio("ours") == 6


@pytest.mark.parametrize(
    "habit", ["changes-clues", "breaks-rules", "gives-up", "misses-solutions", "writes-nothing"]
)
def test_a_wrong_peer_fails_the_run(compare, habit):
    done = compare(peer("plain", 1000), peer(habit, 1000))
    assert (done.returncode, done.stdout) == (1, "")
    assert habit in done.stderr.partition("answers differ on this&that")[2]


@pytest.mark.parametrize(
    ("option", "message"),
    [
        (peer("plain", "soon"), "not its nanoseconds per puzzle"),
        ("--peer=broken=false", "ended with exit code 1"),
        ("--peer=absent=./no-such-program", "no-such-program"),
        ("--peer=nameless", "is not NAME=COMMAND"),
    ],
)
def test_a_peer_that_cannot_run_is_explained(compare, option, message):
    done = compare(option)
    assert (done.returncode, message in done.stderr) == (2, True)
