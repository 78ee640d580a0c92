"""An export's expressions as the nodes of a step."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from kedro_dataprep.errors import DataprepError, listed
from kedro_dataprep.importer.draft import EMAIL, Draft
from kedro_dataprep.importer.export import Tree
from kedro_dataprep.wrangle import (
    CURRENT_DATASET,
    Array,
    Call,
    ColumnRange,
    Constant,
    Map,
    Name,
    Node,
    Pattern,
    Regex,
    Variable,
    Wildcard,
)

# An export gives arguments by name. Every function that has been seen takes them in this order.
_ARGUMENTS = (
    "predicate", "predicateValuePairs", "col", "operand", "lhs", "rhs", "keyArray", "valueArray",
    "defaultKey", "year", "month", "date", "delta", "measure", "type", "true_expression",
    "false_expression", "on", "with", "ignoreCase", "ignore_case", "start", "stop", "end", "step",
    "intParam", "digits", "format", "inputFormats", "timezone", "limit", "before", "after", "row",
)  # fmt: skip
_LINEAGE = {"SOURCEROWNUMBER": "sourcerownumber", "FILEPATH": "filepath"}


@dataclass
class Trees:
    """Reads the trees of one step.

    Attributes:
        datasets: The name that the recipe gives each of its side inputs, by the export's.
        has_sides: Whether the step's columns belong to one table or another.
    """

    draft: Draft
    datasets: Mapping[str, str] = field(default_factory=dict)
    has_sides: bool = False

    def nodes(self, tree: Tree) -> tuple[Node, ...]:
        """A parameter's value. A list at its top has no brackets."""
        node = self.node(tree)
        return node.items if isinstance(node, Array) else (node,)

    def node(self, tree: Tree) -> Node:
        match tree:
            case {"kind": "constant", "type": str(type_)}:
                return self._constant(type_, tree.get("value"))
            case {"kind": "column", "type": "Wildcard"}:
                return Wildcard()
            case {"kind": "column", "type": "ColumnRange", "value": [str(first), str(last)]}:
                return ColumnRange(first, last)
            case {"kind": "column", "value": str(name)}:
                side = self.datasets.get(tree.get("relation") or "", CURRENT_DATASET)
                return Name(name, side if self.has_sides and tree.get("relation") else None)
            case {"kind": "variable", "value": str(name)}:
                return Variable(name if name == "col" else self.draft.parameter(name))
            case {"kind": "func", "type": str(name)}:
                return self._call(name.upper(), tree.get("parameters") or {})
            case {"kind": "array" | "matrix", "value": list(items)}:
                return Array(tuple(map(self.node, items)))
            case {"kind": "map", "value": dict(entries)}:
                return Map(tuple((key, self.nodes(entries[key])) for key in sorted(entries)))
            case {"kind": "bundle" | "enumerable", "value": str(word)}:
                return Name(word)
            case {"kind": "table", "value": str(name)} if name in self.datasets:
                return Name(self.datasets[name])
            case {"kind": "table"}:
                raise DataprepError("It uses a dataset that the export does not have.")
        raise DataprepError(f"It has a value of an unknown kind, {tree.get('kind')!r}.")

    def text(self, value: str) -> Node:
        return Variable(self.draft.withheld(value)) if EMAIL.search(value) else Constant(value)

    def _constant(self, type_: str, value: object) -> Node:
        if isinstance(value, str) and (type_ == "Pattern" or type_.lower().startswith("reg")):
            if EMAIL.search(value.replace("\\", "")):
                raise DataprepError("Its pattern holds an e-mail address, which was not copied.")
            return Pattern(value) if type_ == "Pattern" else Regex(value)
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, float):
            return Constant(Decimal(repr(value)))
        if isinstance(value, int | None):
            return Constant(value)
        raise DataprepError(f"It has a constant of an unknown type, {type_!r}.")

    def _call(self, function: str, arguments: Mapping[str, Tree]) -> Node:
        if function in _LINEAGE:
            return Variable(_LINEAGE[function])
        known = [name for name in _ARGUMENTS if name in arguments]
        others = [name for name in arguments if name not in _ARGUMENTS]
        # One name that is new can only follow the column. Any more would be a guess.
        if others[1:] or (others and known[1:]):
            raise DataprepError(f"The order of {function}'s {listed(arguments)} is not known.")
        return Call(function, tuple(self.node(arguments[name]) for name in (*known, *others)))
