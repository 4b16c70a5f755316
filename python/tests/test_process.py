"""Living in a Python process: signals, threads and forks. A failure is a timeout."""

import os
import subprocess
import sys
import textwrap

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and fork")


def run(script):
    command = [sys.executable, "-c", textwrap.dedent(script)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, timeout=60).stdout


@pytest.mark.parametrize(
    "endless",
    [
        "count('.' * 81, limit=2**62)",
        "count(['.' * 81] * 100_000, limit=10**9, threads=1)",
        "generate(1, clues=17, patience=2**62)",
    ],
)
def test_ctrl_c_interrupts_endless_work(endless):
    # The timer is a Python thread, so it can fire only if the GIL is released.
    script = f"""
        import gridlane, os, signal, threading
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            gridlane.{endless}
        except KeyboardInterrupt:
            print("interrupted", gridlane.count("." * 81, limit=5))
    """
    assert run(script) == "interrupted 5\n"


def test_ctrl_c_interrupts_the_wait_for_a_silent_pipe(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    script = f"""
        import gridlane, os, signal, threading
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            gridlane.read({str(tmp_path / "pipe")!r})
        except KeyboardInterrupt:
            print("interrupted")
    """
    assert run(script) == "interrupted\n"


def test_a_forked_process_can_solve():
    script = """
        import gridlane, multiprocessing
        puzzles = gridlane.generate(500, seed=1, text=True)
        solutions = gridlane.solve(puzzles)
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map(gridlane.solve, [puzzles] * 4) == [solutions] * 4)
    """
    assert run(script) == "True\n"


@pytest.mark.skipif(not os.path.isdir("/proc/self/task"), reason="lists threads as Linux does")
def test_no_thread_outlives_its_call():
    # A thread that has been waited for may stay in the system's list for a moment.
    script = """
        import gridlane, os, time
        before = os.listdir("/proc/self/task")
        puzzles = gridlane.generate(2000, seed=1, threads=2)
        gridlane.solve(puzzles, threads=2)
        while os.listdir("/proc/self/task") != before:
            time.sleep(0.01)
        print("none left")
    """
    assert run(script) == "none left\n"


def test_threads_can_share_an_array():
    script = """
        import concurrent.futures, gridlane
        puzzles, solutions = gridlane.generate(2000, seed=1, return_solutions=True)
        with concurrent.futures.ThreadPoolExecutor(4) as pool:
            print(all((found == solutions).all() for found in pool.map(gridlane.solve, [puzzles] * 16)))
    """
    assert run(script) == "True\n"
