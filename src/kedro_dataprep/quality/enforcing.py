"""Attach rules to a table: each is counted, and judged, in the scan that makes the output."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from kedro_dataprep.errors import counted
from kedro_dataprep.functions import Scope
from kedro_dataprep.functions.scope import LONGEST_EXAMPLE
from kedro_dataprep.quality.rules import Allowance, Rule
from kedro_dataprep.quality.verdicts import Verdict, verdict_of
from kedro_dataprep.steps.registry import find_verb
from kedro_dataprep.table import Table
from kedro_dataprep.table.findings import Finding, Status
from kedro_dataprep.table.relations import Audit, Compute, Measured, Measures, upstream
from kedro_dataprep.table.source import FILE_PATH, ROW_NUMBER
from kedro_dataprep.table.sql import Primitive, keeps_order, literal
from kedro_dataprep.wrangle import Call, Name

MOST_ROWS_QUOTED = 20
MOST_EXAMPLES = 5


def _lowest_of(name: str, which: str) -> Primitive:
    return Primitive(
        name,
        googlesql=lambda text, most: (
            f"ARRAY_AGG({which}{text} IGNORE NULLS ORDER BY {text} LIMIT {most})"
        ),
        duckdb=lambda text, most: f"min({which}{text}, {most})",
    )


# Rows that have numbers differ already, and DISTINCT would hold them all.
_lowest, _lowest_different = _lowest_of("lowest", ""), _lowest_of("lowest_different", "DISTINCT ")


def enforce(table: Table, rules: Sequence[Rule]) -> Table:
    """Check every rule on the same rows, then set aside those that break one which rejects."""
    rejecting: list[tuple[Rule, str]] = []
    for rule in rules:
        verdict = verdict_for(table, rule)
        audit = (_measures(verdict), Judge(rule, verdict.columns))
        if rule.action == "reject":
            table = verdict.table.audited(*audit)
            rejecting.append((rule, verdict.broken))
        elif rule.is_metric or _shuffles(verdict.table, table):
            # On a branch of its own, so that the output need not be sorted back into order.
            table = table.audited(*audit, over=verdict.table.relation)
        else:
            table = verdict.table.audited(*audit)
    return _rejecting(table, rejecting) if rejecting else table


def rules_on(table: Table) -> list[Rule]:
    """The rules that a table's rows have been through."""
    audits = (node for node in upstream(table.relation) if isinstance(node, Audit))
    return [audit.judge.rule for audit in audits if isinstance(audit.judge, Judge)]


def verdict_for(table: Table, rule: Rule) -> Verdict:
    """A metric is checked on a table of its own, which has a row even if this one has none."""
    if not rule.is_metric:
        return verdict_of(table, rule)
    aggregates = [node for node in rule.inputs if isinstance(node, Call)]
    metrics = find_verb("groupby").define(table, group=rule.group, value=aggregates)
    verdict = verdict_of(metrics, replace(rule, inputs=(Name(metrics.names[-1]),), group=()))
    return verdict._replace(columns=())


def _shuffles(checked: Table, table: Table) -> bool:
    added = upstream(checked.relation, lambda node: () if node is table.relation else node.inputs)
    computed = (n for n in added if isinstance(n, Compute) and n is not table.relation)
    return not all(keeps_order(node.sql) for node in computed)


def _measures(verdict: Verdict) -> Measures:
    origin = {column.name: column.slot for column in verdict.table.lineage}
    file = origin.get(FILE_PATH.name, "''")
    row = f"LPAD(CAST(IFNULL({origin.get(ROW_NUMBER.name, 0)}, 0) AS STRING), 12, '0')"
    shown = f"SUBSTR({verdict.shown}, 1, {LONGEST_EXAMPLE})"
    quoted = rf"IF({verdict.broken}, CONCAT(IFNULL({file}, ''), '\n', {row}, '\n', {shown}), NULL)"
    lowest = _lowest if ROW_NUMBER.name in origin else _lowest_different
    return {
        "total": "COUNT(*)",
        "broken": f"COUNTIF({verdict.broken})",
        "quoted": lowest(quoted, MOST_ROWS_QUOTED),
    }


def _rejecting(table: Table, rules: list[tuple[Rule, str]]) -> Table:
    scope = Scope(table)
    any_broken = " OR ".join(broken for _, broken in rules)
    names = ", ".join(f"IF({broken}, {literal(f'; {rule.name}')}, '')" for rule, broken in rules)
    reason = scope.slot(f"IF({any_broken}, SUBSTR(CONCAT({names}), 3), NULL)", "reason")
    table = scope.table
    # Rules with no tolerance of their own answer to the output's, and do so together.
    shared = [broken for rule, broken in rules if rule.tolerance is None]
    if len(shared) > 1:
        each = {f"rule_{n}": f"COUNTIF({broken})" for n, broken in enumerate(shared)}
        together = {"total": "COUNT(*)", "together": f"COUNTIF({' OR '.join(shared)})"}
        table = table.audited(each | together, partial(_together, list(each)))
    return table.rejecting(reason)


def _together(rules: list[str], found: Measured) -> Iterator[Finding]:
    rejected, total = found["together"], found["total"]
    if rejected > max(found[rule] for rule in rules):
        message = f"The rules together rejected {rejected:,} of {counted(total, 'row')}."
        yield Finding("step", "noted", "Rejected rows", message, rejected, total, discards=True)


@dataclass(frozen=True)
class Judge:
    """Turns a rule's counts into its finding."""

    rule: Rule
    columns: tuple[str, ...]

    def __call__(self, found: Measured) -> Iterator[Finding]:
        rule = self.rule
        rows = [_failing_row(quoted) for quoted in found["quoted"] or () if quoted]
        status, message = self._outcome(found["broken"], found["total"])
        yield Finding(
            "rule",
            status,
            rule.name,
            message,
            count=found["broken"],
            total=found["total"],
            examples=tuple(dict.fromkeys(row["value"] for row in rows))[:MOST_EXAMPLES],
            columns=self.columns,
            details={"type": rule.type, "action": rule.action, "rows": rows},
            discards=rule.action == "reject" and rule.tolerance is None,
        )

    def _outcome(self, broken: int, total: int) -> tuple[Status, str]:
        rule = self.rule
        checked = counted(total, "group" if rule.is_metric else "row")
        is_single = rule.is_metric and not rule.group
        if not total:
            return "skipped", "No row reached this rule."
        if not broken:
            return "passed", "It holds." if is_single else f"It holds for {checked}."
        fate = "Rejected" if rule.action == "reject" else "Broken by"
        message = "It does not hold" if is_single else f"{fate} {broken:,} of {checked}"
        bearable = (rule.tolerance or Allowance()).bears(broken, total)
        if rule.tolerance:
            message += f", {'within' if bearable else 'past'} its tolerance of {rule.tolerance}"
        if rule.action == "reject":
            return "warned" if bearable or rule.tolerance is None else "failed", f"{message}."
        beyond: Status = "failed" if rule.action == "fail" else "warned"
        return "passed" if bearable else beyond, f"{message}."


def _failing_row(quoted: str) -> dict[str, Any]:
    file, row, value = quoted.split("\n", 2)
    return {"file": file or None, "row": int(row) or None, "value": value}
