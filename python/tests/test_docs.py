"""The manual and the stubs tell the truth."""

import ast
import doctest
import inspect
import re

import pytest
from samples import ROOT

import gridlane


def test_the_examples_in_the_manual_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = ROOT / "docs" / "python.md"
    text = re.sub(r"^```.*", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE)
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    outcome = doctest.DocTestRunner().run(examples)
    assert outcome.attempted > 0
    assert outcome.failed == 0


@pytest.mark.parametrize(
    ("module", "stub"), [(gridlane, "__init__"), (gridlane._native, "_native")]
)
def test_the_stubs_have_the_functions_and_parameters_of_the_code(module, stub):
    tree = ast.parse((ROOT / "python" / "gridlane" / f"{stub}.pyi").read_text(encoding="utf-8"))

    def parameters(args):
        return [*args.args, args.vararg, *args.kwonlyargs]

    stubbed = {
        (node.name, *(arg.arg for arg in parameters(node.args) if arg))
        for node in tree.body
        if isinstance(node, ast.FunctionDef)
    }
    functions = inspect.getmembers(module, inspect.isroutine)
    assert stubbed == {
        (name, *inspect.signature(function).parameters) for name, function in functions
    }
