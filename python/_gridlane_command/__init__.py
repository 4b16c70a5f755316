"""The `gridlane` command that pip installs.

It lives outside the `gridlane` package, because that imports NumPy, which is slow to load.
"""

import os
import signal
import sys
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from types import ModuleType


def main() -> int:
    # Python's own handler of Ctrl-C would run only after the command has ended, so restore the
    # system's default. An ignored signal stays ignored.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Open the null device on any standard stream that is closed. An output file could otherwise
    # get that stream's descriptor, and the warnings would be written into it.
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(spare)
    code: int = _native_module().run_command_line(sys.argv)
    return code


def _native_module() -> ModuleType:
    """Loads `gridlane._native` without importing the package around it."""
    package = find_spec("gridlane")
    spec = package and PathFinder.find_spec("gridlane._native", package.submodule_search_locations)
    if spec is None or spec.loader is None:
        raise SystemExit("gridlane: its native module is missing; install the package again")
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
