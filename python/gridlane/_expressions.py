"""Lets a function on columns also take Polars expressions, and then return one."""

import functools
import inspect
import sys
from collections.abc import Callable, Iterator
from typing import Any, TypeVar, cast

from gridlane import _native
from gridlane._arguments import seed_or_random

_Function = TypeVar("_Function", bound=Callable[..., Any])

# These arguments have an item for each puzzle, so Polars must split them along with the puzzles.
_BESIDE_PUZZLES = ("solutions", "answers")


def takes_expressions(
    *fields: str, by_row: bool = True, to_column: Callable[[Any], Any] = lambda result: result
) -> Callable[[_Function], _Function]:
    """Makes a decorator that defers a call with an expression until Polars has the columns.

    Args:
        fields: The names in the struct that a tuple of results becomes.
        by_row: Whether a row's result depends on that row alone, so that Polars may stream it.
        to_column: Converts a result that is not already a Series into one.
    """

    def decorate(function: _Function) -> _Function:
        def as_column(**arguments: Any) -> Any:
            result = function(**arguments)
            if isinstance(result, tuple):
                return sys.modules["polars"].DataFrame(dict(zip(fields, result))).to_struct()
            return to_column(result)

        @functools.wraps(function)
        def call(*args: Any, **options: Any) -> Any:
            kind = getattr(sys.modules.get("polars"), "Expr", None)
            if kind and any(isinstance(value, kind) for value in (*args, *options.values())):
                arguments = inspect.signature(function).bind(*args, **options)
                arguments.apply_defaults()
                return _expression(as_column, arguments.arguments, by_row)
            return function(*args, **options)

        return cast(_Function, call)

    return decorate


def _expression(function: Callable[..., Any], arguments: dict[str, Any], by_row: bool) -> Any:
    polars = sys.modules["polars"]
    if not isinstance(arguments["puzzles"], polars.Expr):
        raise TypeError("puzzles must be an expression if another argument is one")
    given = {name: _repeatable(name, value) for name, value in arguments.items()}
    columns = {name: value for name, value in given.items() if isinstance(value, polars.Expr)}
    options = {name: value for name, value in given.items() if name not in columns}
    for name, column in columns.items():
        if column.meta.has_multiple_outputs():
            raise ValueError(f"{name} must be an expression of one column; make a call for each")

    # Check the options now, on empty columns. Polars would report a wrong one only as a type that
    # it can't infer.
    function(**dict.fromkeys(columns, polars.Series(dtype=polars.String)), **options)

    def compute(table: Any) -> Any:
        series = dict(zip(columns, table.struct.unnest().get_columns()))
        return _native.interruptible(lambda: function(**series, **options), _raise_if_interrupted)

    # The struct takes its name from its first field, the puzzles. The other fields get names that
    # no real column has, so that they cannot clash with it.
    others = [columns[name].alias(f"<gridlane {name}>") for name in list(columns)[1:]]
    return polars.struct(columns["puzzles"], *others).map_batches(compute, is_elementwise=by_row)


def _repeatable(name: str, value: Any) -> Any:
    """Returns an argument in a form that Polars can use repeatedly, and on any part of the rows.

    A random seed is drawn once, an iterator becomes a list, and solutions or answers become an
    expression.
    """
    polars = sys.modules["polars"]
    if name == "seed":
        return seed_or_random(value)
    if isinstance(value, Iterator):
        value = list(value)
    if name in _BESIDE_PUZZLES and value is not None and not isinstance(value, polars.Expr):
        return polars.lit(polars.Series([value] if isinstance(value, str) else value))
    return value


def _raise_if_interrupted() -> None:
    """Raises if Ctrl-C was pressed, by making a trivial call to Polars.

    Python reports Ctrl-C only to its main thread, but Polars reports it to any thread that calls
    it.
    """
    sys.modules["polars"].Series([0]).sum()
