"""The `gridlane` command. It stands beside the package, whose NumPy takes long to import."""

import os
import signal
import sys
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from types import ModuleType


def main() -> int:
    # Python's own handler would wait for the command to end. An ignored signal stays ignored.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Else an output file could take the place of a closed stream, and get the warnings.
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(spare)
    code: int = _native_module().run_command_line(sys.argv)
    return code


def _native_module() -> ModuleType:
    """`gridlane._native`, without running the package around it."""
    package = find_spec("gridlane")
    spec = package and PathFinder.find_spec("gridlane._native", package.submodule_search_locations)
    if spec is None or spec.loader is None:
        raise SystemExit("gridlane: its native module is missing; install the package again")
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
