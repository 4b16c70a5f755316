"""Lets a function on columns take Polars expressions, and give one."""

import functools
import inspect
import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

from gridlane._arguments import seed_or_random

_Function = TypeVar("_Function", bound=Callable[..., Any])


def takes_expressions(*fields: str, by_row: bool = True) -> Callable[[_Function], _Function]:
    """Puts a call off until Polars has the columns, if any argument is an expression.

    Args:
        fields: The names in the struct that a tuple of results becomes.
        by_row: Whether a row's result depends on that row alone, so that Polars may stream it.
    """

    def decorate(function: _Function) -> _Function:
        @functools.wraps(function)
        def call(*args: Any, **options: Any) -> Any:
            kind = getattr(sys.modules.get("polars"), "Expr", None)
            if kind and any(isinstance(it, kind) for it in (*args, *options.values())):
                arguments = inspect.signature(function).bind(*args, **options)
                arguments.apply_defaults()
                return _expression(function, arguments.arguments, fields, by_row)
            return function(*args, **options)

        return cast(_Function, call)

    return decorate


def _expression(
    function: Callable[..., Any], arguments: dict[str, Any], fields: tuple[str, ...], by_row: bool
) -> Any:
    polars = sys.modules["polars"]
    if not isinstance(arguments["puzzles"], polars.Expr):
        raise TypeError("puzzles must be an expression if another argument is one")
    if "seed" in arguments:
        # Polars may run an expression twice, such as for each field of its struct.
        arguments["seed"] = seed_or_random(arguments["seed"])
    names = [name for name, it in arguments.items() if isinstance(it, polars.Expr)]
    others = {name: arguments.pop(name) for name in names[1:]}
    puzzles = arguments.pop("puzzles")

    # Polars would report a wrong option only as a type that it can't infer.
    function(**dict.fromkeys(names, polars.Series(dtype=polars.String)), **arguments)

    def compute(table: Any) -> Any:
        columns = table.struct.unnest().get_columns()
        result = function(**dict(zip(names, columns)), **arguments)
        if isinstance(result, tuple):
            return polars.DataFrame(dict(zip(fields, result))).to_struct()
        return result

    # The struct takes its name from the puzzles. No real column has a name like the others'.
    table = polars.struct(puzzles, *(it.alias(f"<gridlane {name}>") for name, it in others.items()))
    return table.map_batches(compute, is_elementwise=by_row)
