"""Register an aggregate once, and get its `...IF`, `...DATE` and `ROLLING...` twins from that."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, cast

from kedro_dataprep.functions.arguments import read_condition, read_count
from kedro_dataprep.functions.read_dates import as_moment
from kedro_dataprep.functions.reduction import Reduction, on_every_row, rolling
from kedro_dataprep.functions.registry import FUNCTIONS, Function
from kedro_dataprep.functions.scope import Scope
from kedro_dataprep.functions.value import Value
from kedro_dataprep.wrangle import Call, Node

_POSITIONAL = inspect.Parameter.POSITIONAL_ONLY
_CONDITION = inspect.Parameter("condition", _POSITIONAL)
_FRAME = (
    inspect.Parameter("before", _POSITIONAL, default=-1),
    inspect.Parameter("after", _POSITIONAL, default=0),
)


@dataclass(frozen=True)
class Aggregate(Function):
    """A function whose `build` gives a `Reduction`. In a row's formula it covers the row's group.

    Attributes:
        conditional: Whether a last argument chooses the rows.
        dated: Whether the first argument is read as dates.
    """

    conditional: bool = False
    dated: bool = False

    @cached_property
    def parameters(self) -> list[inspect.Parameter]:
        return [*self._own, _CONDITION] if self.conditional else self._own

    def __call__(self, scope: Scope, call: Call) -> Value:
        return on_every_row(scope, self.reduction(scope, call))

    def reduction(self, scope: Scope, call: Call) -> Reduction:
        self.check_count(call)
        with scope.on_all_rows():
            if not self.conditional:
                return cast(Reduction, self.built(scope, self._arguments(scope, call.arguments)))
            chosen = read_condition(scope, call.arguments[-1])
            with scope.when(chosen.sql):
                arguments = self._arguments(scope, call.arguments[:-1])
        for name, value in arguments.items():
            if isinstance(value, Value):
                masked = replace(value, sql=f"IF({chosen}, {value}, NULL)", is_constant=False)
                arguments[name] = scope.let(masked)
        return cast(Reduction, self.built(scope, arguments))

    @cached_property
    def _own(self) -> list[inspect.Parameter]:
        return Function(self.name, self.build, self.summary).parameters

    def _arguments(self, scope: Scope, nodes: Sequence[Node]) -> dict[str, Any]:
        given = dict(zip((parameter.name for parameter in self._own), nodes, strict=False))
        dates = (
            {"value": as_moment(scope, scope.evaluate(given.pop("value")))} if self.dated else {}
        )
        return dates | {name: self.read(scope, name, node) for name, node in given.items()}


@dataclass(frozen=True)
class Rolling(Function):
    """An aggregate over the rows around each row."""

    aggregate: Aggregate

    @cached_property
    def parameters(self) -> list[inspect.Parameter]:
        return [*self.aggregate.parameters, *_FRAME]

    def __call__(self, scope: Scope, call: Call) -> Value:
        self.check_count(call)
        own = len(self.aggregate.parameters)
        sides = [read_count(node) for node in call.arguments[own:]]
        sides += [parameter.default for parameter in _FRAME[len(sides) :]]
        reduction = self.aggregate.reduction(scope, Call(self.name, call.arguments[:own]))
        return rolling(scope, reduction, *sides)


def aggregate[Define: Callable[..., Reduction]](
    name: str, *, conditional: bool = False, dated: bool = False, rolls: bool = False
) -> Callable[[Define], Define]:
    """Register a function that gives a `Reduction`, and each twin that is asked for."""

    def register(define: Define) -> Define:
        forms = [Aggregate(name, define, inspect.getdoc(define) or "")]
        if dated:
            summary = f"`{name}` of values read as dates. Any other value is missing, and counted."
            forms.append(Aggregate(f"{name}DATE", define, summary, dated=True))
        for form in forms:
            twins: list[Function] = [form]
            if conditional:
                summary = f"`{form.name}` of the rows for which the condition is true."
                twins.append(
                    replace(form, name=f"{form.name}IF", summary=summary, conditional=True)
                )
            if rolls:
                summary = (
                    f"`{form.name}` of this row and so many rows before and after it, in `order`."
                    " -1 stands for all of them; the default is all before and none after."
                )
                twins.append(Rolling(f"ROLLING{form.name}", define, summary, form))
            FUNCTIONS.update((twin.name, twin) for twin in twins)
        return define

    return register
