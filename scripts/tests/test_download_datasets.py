import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[1] / "download-datasets.sh"
MEMBERS = {
    "easy.txt": "data/puzzles0_kaggle",
    "17-clue.txt": "data/puzzles2_17_clue",
    "top1465.txt": "data/puzzles3_magictour_top1465",
    "hard.txt": "data/puzzles5_forum_hardest_1905_11+",
    "hardest.txt": "data/puzzles6_forum_hardest_1106",
    "several.txt": "data/puzzles7_serg_benchmark",
}


def make_archive(folder, members):
    """An archive in which each member holds its own name."""
    with zipfile.ZipFile(folder / "data.zip", "w") as archive:
        for member in members:
            archive.writestr(member, member)
    return folder / "data.zip"


def download(*arguments, script=SCRIPT):
    return subprocess.run([script, *arguments], capture_output=True, text=True, check=False)


def contents(folder):
    return {file.name: file.read_text() for file in folder.iterdir()}


@pytest.mark.parametrize("address", [str, Path.as_uri])
def test_each_set_gets_its_short_name(tmp_path, address):
    archive = make_archive(tmp_path, [*MEMBERS.values(), "data/puzzles4_forum_hardest_1905"])
    assert download("--from", address(archive), tmp_path / "my sets").returncode == 0
    assert contents(tmp_path / "my sets") == MEMBERS


def test_the_default_folder_is_beside_the_scripts(tmp_path):
    (tmp_path / "scripts").mkdir()
    script = shutil.copy(SCRIPT, tmp_path / "scripts")
    download("--from", make_archive(tmp_path, MEMBERS.values()), script=script)
    assert contents(tmp_path / "datasets" / "public") == MEMBERS


def test_a_missing_set_is_named_and_nothing_is_written(tmp_path):
    archive = make_archive(tmp_path, list(MEMBERS.values())[:-1])
    done = download("--from", archive, tmp_path / "sets")
    assert done.returncode == 2
    assert "cannot unpack data/puzzles7_serg_benchmark" in done.stderr
    assert not (tmp_path / "sets").exists()


@pytest.mark.parametrize("arguments", [["--from"], ["--nonsense"], ["--from", "x.zip", "a", "b"]])
def test_wrong_arguments_print_the_usage(arguments):
    done = download(*arguments)
    assert (done.returncode, "usage:" in done.stderr) == (2, True)
