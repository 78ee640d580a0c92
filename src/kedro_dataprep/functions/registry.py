"""The functions that formulas can call, and how a call's arguments reach one."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, get_args, get_origin

from kedro_dataprep.errors import DataprepError, counted, unknown_name
from kedro_dataprep.functions.value import Value
from kedro_dataprep.hints import hints_of, signature_of
from kedro_dataprep.wrangle import Call, Node
lazy from kedro_dataprep.functions.scope import Scope

Reader = Callable[["Scope", Node], Any]
"""Turns an argument into what a parameter wants. A parameter names one in `Annotated`."""


@dataclass(frozen=True)
class Function:
    """A Wrangle function. `build` gives its SQL, and takes the scope if it has such a parameter."""

    name: str
    build: Callable[..., Any]
    summary: str

    @cached_property
    def parameters(self) -> list[inspect.Parameter]:
        return [p for p in signature_of(self.build).parameters.values() if p.name != "scope"]

    @property
    def signature(self) -> str:
        """The call as the manual shows it, with optional arguments in brackets."""
        names = (p.name.rstrip("_") for p in self.parameters)
        shown = (
            name if parameter.default is parameter.empty else f"[{name}]"
            for name, parameter in zip(names, self.parameters, strict=True)
        )
        return f"{self.name}({', '.join(shown)})"

    def __call__(self, scope: Scope, call: Call) -> Value:
        self.check_count(call)
        given = zip(self.parameters, call.arguments, strict=False)
        value: Value = self.built(scope, {p.name: self.read(scope, p.name, n) for p, n in given})
        return value

    def check_count(self, call: Call) -> None:
        required = sum(parameter.default is parameter.empty for parameter in self.parameters)
        if not required <= len(call.arguments) <= len(self.parameters):
            given = counted(len(call.arguments), "argument")
            raise DataprepError(f"{self.name} cannot take {given}: {self.signature}.")

    def read(self, scope: Scope, parameter: str, node: Node) -> Any:
        return _reader(self._hints[parameter])(scope, node)

    def built(self, scope: Scope, arguments: dict[str, Any]) -> Any:
        return self.build(**arguments, **({"scope": scope} if self._takes_scope else {}))

    @cached_property
    def _takes_scope(self) -> bool:
        return "scope" in signature_of(self.build).parameters

    @cached_property
    def _hints(self) -> dict[str, Any]:
        return hints_of(self.build, (parameter.name for parameter in self.parameters))


FUNCTIONS: dict[str, Function] = {}
LEFT_OUT: dict[str, str] = {}
"""Functions of Dataprep's that we do not run, each with what to do instead."""


def function[Build: Callable[..., Value]](
    *names: str, summary: str = ""
) -> Callable[[Build], Build]:
    """Register a function under each of `names`. Its docstring is its entry in the manual."""

    def register(build: Build) -> Build:
        for name in map(str.upper, names):
            FUNCTIONS[name] = Function(name, build, summary or inspect.getdoc(build) or "")
        return build

    return register


def find_function(name: str) -> Function:
    if name in FUNCTIONS:
        return FUNCTIONS[name]
    if name in LEFT_OUT:
        raise DataprepError(f"{name} is not supported. {LEFT_OUT[name]}")
    raise DataprepError(unknown_name("function", name, FUNCTIONS))


def _reader(hint: Any) -> Reader:
    for option in (hint, *get_args(hint)):
        if get_origin(option) is Annotated:
            reader: Reader = option.__metadata__[0]
            return reader
    return lambda scope, node: scope.evaluate(node)
