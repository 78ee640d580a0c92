"""The steps that recipes can use. Each is a Python function, and its parameters are the verb's."""

import inspect
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any, Concatenate, get_args

from kedro_dataprep.errors import DataprepError, UnknownColumnError, unknown_name
from kedro_dataprep.functions.arguments import refuse_column
from kedro_dataprep.hints import hints_of, signature_of
from kedro_dataprep.steps.binding import bind, choice_for, takes_fixed_text
from kedro_dataprep.steps.missing_columns import input_note
from kedro_dataprep.steps.parameters import in_text
from kedro_dataprep.steps.python_arguments import conformed
from kedro_dataprep.table import Table
from kedro_dataprep.wrangle import Step, print_step

type StepFunction[**Parameters] = Callable[Concatenate[Table, Parameters], Table]

_within_step: ContextVar[bool] = ContextVar("within_step", default=False)


@dataclass(frozen=True)
class Verb:
    """A step's definition. In text, `ignore_case` is `ignoreCase` and `as_` is `as`."""

    name: str
    define: Callable[..., Table]

    @cached_property
    def parameters(self) -> dict[str, inspect.Parameter]:
        """By the names that the text uses."""
        _, *named = signature_of(self.define).parameters.values()
        return {in_text(parameter.name): parameter for parameter in named}

    @cached_property
    def hints(self) -> dict[str, Any]:
        return hints_of(self.define, (parameter.name for parameter in self.parameters.values()))

    def takes_tables(self, name: str) -> bool:
        """Whether the parameter that the text calls `name` holds other tables."""
        parameter = self._by_folded.get(name.casefold())
        hint = parameter and self.hints[parameter.name]
        return Table in (hint, *get_args(hint))

    @cached_property
    def _by_folded(self) -> dict[str, inspect.Parameter]:
        return {name.casefold(): parameter for name, parameter in self.parameters.items()}

    def from_python(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """A Python call's arguments as their hints have them. `None` leaves an optional one out."""
        arguments = {}
        for name, value in given.items():
            if (
                value is None
                and self.parameters[in_text(name)].default is not inspect.Parameter.empty
            ):
                continue
            try:
                arguments[name] = conformed(self.hints.get(name, Any), value)
            except DataprepError as error:
                raise DataprepError(f"`{name}` of `{self.name}` {error}") from error
        return arguments

    def call(self, table: Table, text: str, arguments: Mapping[str, Any]) -> Table:
        """Apply the step. One that another step calls is part of that step."""
        if not isinstance(table, Table):
            raise DataprepError(
                f"`{self.name}` needs a Table, not a {type(table).__name__}. In a node, annotate"
                " the parameter as Table. Elsewhere, use `from_pandas`."
            )
        chosen = {
            name: choice_for(self.hints.get(name), in_text(name), value)
            for name, value in arguments.items()
        }
        is_outermost = not _within_step.get()
        if is_outermost:
            table = table.beginning(text)
        token = _within_step.set(True)
        try:
            return self.define(table, **chosen)
        except UnknownColumnError as error:
            if is_outermost and (note := input_note(error.name, [table, *_tables_in(chosen)])):
                raise DataprepError(f"{error} {note}") from error
            raise
        finally:
            _within_step.reset(token)

    def apply(self, table: Table, step: Step, dataset: Callable[[str], Table]) -> Table:
        """Apply the step as a recipe spells it. `dataset` finds the tables that it names."""
        arguments = {}
        for name, nodes in step.parameters.items():
            parameter = self._by_folded.get(name.casefold())
            if parameter is None:
                raise DataprepError(unknown_name("parameter", name, self.parameters))
            hint = self.hints[parameter.name]
            try:
                for node in nodes if takes_fixed_text(hint) else ():
                    refuse_column(table, node)
                if nodes:
                    arguments[parameter.name] = bind(hint, nodes, dataset)
            except DataprepError as error:
                raise DataprepError(f"`{name}:` {error}") from error
        for name, parameter in self.parameters.items():
            if parameter.default is parameter.empty and parameter.name not in arguments:
                raise DataprepError(f"`{self.name}` needs `{name}:`.")
        return self.call(table, print_step(step), arguments)


VERBS: dict[str, Verb] = {}


def step[**Parameters](
    *names: str,
) -> Callable[[StepFunction[Parameters]], StepFunction[Parameters]]:
    """Register a function as the step of each verb in `names`. Its docstring is its manual."""

    def register(define: StepFunction[Parameters]) -> StepFunction[Parameters]:
        VERBS.update((name, Verb(name, define)) for name in names)
        verb = VERBS[names[0]]

        @wraps(define)
        def call(table: Table, /, *args: Parameters.args, **kwargs: Parameters.kwargs) -> Table:
            _, *given = signature_of(define).bind(table, *args, **kwargs).arguments.items()
            shown = " ".join(f"{in_text(name)}: {value!r}" for name, value in given)
            return verb.call(table, f"{verb.name} {shown}".strip(), verb.from_python(dict(given)))

        return call

    return register


def find_verb(name: str) -> Verb:
    if name not in VERBS:
        raise DataprepError(unknown_name("step", name, sorted(VERBS)))
    return VERBS[name]


def _tables_in(arguments: Mapping[str, Any]) -> list[Table]:
    lists = (each if isinstance(each, list | tuple) else [each] for each in arguments.values())
    return [item for items in lists for item in items if isinstance(item, Table)]
