"""DuckDB's SQL for the parts of GoogleSQL that SQLGlot translates to mean something else.

Each function takes a node whose operands know their types, and gives None to leave it alone.
"""

from functools import singledispatch

from sqlglot import exp

from kedro_dataprep.engines.duckdb.dialect import DuckDBDialect, quoted
from kedro_dataprep.errors import DataprepError
from kedro_dataprep.table import casts, kinds

Type = exp.DataType
NUMERIC = "DECIMAL(38, 9)"
_DIALECT = DuckDBDialect()
_WHITE_SPACE = "".join(c for c in map(chr, range(0x3001)) if c.isspace() and not "\x1c" <= c < " ")
_DAY = r"\d{4}-\d\d?-\d\d?"
_CLOCK = r"\d\d?:\d\d?:\d\d?(\.\d{1,6})?"
_NUMBER = r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?"
# The text that GoogleSQL converts. DuckDB takes more, such as 1.5 for an integer.
_FORMS = {
    "BIGINT": r"\s*[+-]?(\d+|0x[0-9a-f]+)\s*",
    NUMERIC: rf"\s*{_NUMBER}\s*",
    "DOUBLE": rf"\s*({_NUMBER}|[+-]?(inf|infinity|nan))\s*",
    "BOOLEAN": "true|false",
    "DATE": _DAY,
    "TIME": _CLOCK,
    "TIMESTAMP": rf"{_DAY}([ t]{_CLOCK})?",
    "TIMESTAMPTZ": rf"{_DAY}([ t]{_CLOCK}( ?(z|[+-]\d\d?(:\d\d)?)| [a-z_/]+)?)?",
}


def sql(node: exp.Expr) -> str:
    return f"({node.sql('duckdb')})"


def _is_text(node: exp.Expr) -> bool:
    return node.is_type(*Type.TEXT_TYPES)


def _is_float(node: exp.Expr) -> bool:
    return node.is_type(*Type.FLOAT_TYPES)


def _is_decimal(node: exp.Expr) -> bool:
    return node.is_type("decimal")


def is_exact(*operands: exp.Expr) -> bool:
    """Whether arithmetic on these is NUMERIC, to which a literal such as 1.5 gives way."""
    others = [each for each in operands if not (_is_decimal(each) or each.unnest().is_number)]
    return any(map(_is_decimal, operands)) and all(e.is_type(*Type.INTEGER_TYPES) for e in others)


def _divisor(node: exp.Expr) -> str:
    return f"(CASE WHEN {sql(node)} = 0 THEN error('division by zero') ELSE {sql(node)} END)"


def _quotient(dividend: str, divisor: str) -> str:
    """In whole billionths, rounded half away from zero: DuckDB divides decimals as floats."""
    top, bottom = (
        f"CAST(replace(CAST(CAST({each} AS {NUMERIC}) AS VARCHAR), '.', '') AS HUGEINT)"
        for each in (dividend, divisor)
    )
    doubled = f"({top} * 2000000000 // {bottom})"
    return f"CAST(({doubled} + sign({doubled})) // 2 AS DECIMAL(38, 0)) * 0.000000001"


@singledispatch
def corrected(node: exp.Expr) -> str | None:
    return None


@corrected.register
def _literal(node: exp.Literal) -> str | None:
    if not node.is_number or node.is_int or node.is_type("decimal"):
        return None
    return f"CAST({node.name} AS DOUBLE)" if not isinstance(node.parent, exp.Interval) else None


@corrected.register
def _cast(node: exp.Cast) -> str | None:
    value, safe = node.this, isinstance(node, exp.TryCast)
    if node.args.get("format"):
        raise DataprepError("CAST with FORMAT is not translated. Use PARSE_DATE or FORMAT_DATE.")
    target, cast = node.to.sql("duckdb"), "TRY_CAST" if safe else "CAST"
    if node.to.is_type(*Type.TEXT_TYPES) and (_is_float(value) or _is_decimal(value)):
        kind = kinds.FLOAT if _is_float(value) else kinds.DECIMAL
        return _DIALECT.expression(casts.text_of("__value__", kind)).replace(
            "__value__", sql(value)
        )
    if node.to.is_type(*Type.TEXT_TYPES) and value.is_type("binary", "varbinary"):
        return f"{'TRY' * safe}(decode({sql(value)}))"
    if target == "BIGINT" and _is_float(value):
        return f"{cast}(round({sql(value)}) AS BIGINT)"  # DuckDB's cast takes 2.5 to 2
    if _is_text(value) and target in _FORMS:
        bad = "NULL" if safe else f"error('cannot cast ' || {sql(value)} || ' to {target}')"
        if target == "DOUBLE":  # it takes an integer in hexadecimal too
            bad = f"COALESCE({_from_text(value, 'BIGINT', 'NULL', 'TRY_CAST')}, {bad})"
        return _from_text(value, target, bad, cast)
    return None


def _from_text(text: exp.Expr, target: str, otherwise: str, cast: str) -> str:
    fits = f"regexp_full_match({sql(text)}, {quoted(_FORMS[target])}, 'i')"
    return f"CASE WHEN NOT {fits} THEN {otherwise} ELSE {cast}({sql(text)} AS {target}) END"


@corrected.register
def _divide(node: exp.Div | exp.SafeDivide) -> str:
    left, right = node.this, node.expression
    divisor = _divisor(right) if isinstance(node, exp.Div) else f"NULLIF({sql(right)}, 0)"
    return _quotient(sql(left), divisor) if is_exact(left, right) else f"{sql(left)} / {divisor}"


@corrected.register
def _divide_whole(node: exp.IntDiv | exp.Mod) -> str:
    left, divisor = sql(node.this), _divisor(node.expression)
    if isinstance(node, exp.Mod):
        return f"{left} % {divisor}"
    if is_exact(node.this, node.expression):
        return _quotient(f"({left} - {left} % {divisor})", divisor)
    return f"{left} // {divisor}"


@corrected.register
def _arithmetic(node: exp.Add | exp.Sub | exp.Mul) -> str | None:
    left, right = node.this, node.expression
    if isinstance(node, exp.Mul) and is_exact(left, right):
        return f"CAST(CAST({sql(left)} AS {NUMERIC}) * {sql(right)} AS {NUMERIC})"
    for date, days in ((left, right), (right, left)):
        if date.is_type("date") and days.is_type(*Type.INTEGER_TYPES):
            days.replace(exp.Var(this=f"CAST({sql(days)} AS INTEGER)"))
    if left.is_int and right.is_int:  # DuckDB would compute in 32 bits
        left.replace(exp.Var(this=f"CAST({sql(left)} AS BIGINT)"))
    return None


@corrected.register
def _average(node: exp.Avg | exp.Window) -> str | None:
    average = node if isinstance(node, exp.Avg) else node.this
    if not isinstance(average, exp.Avg) or isinstance(node.parent, exp.Window):
        return None
    if not any(map(_is_decimal, [average.this, *average.this.expressions])):
        return None
    written = node.sql("duckdb").removeprefix("AVG")
    return _quotient(f"SUM{written}", f"NULLIF(COUNT{written}, 0)")


@corrected.register
def _count_if(node: exp.CountIf) -> None:
    node.replace(exp.Count(this=exp.case().when(node.this, "1")))


@corrected.register
def _date(node: exp.DateAdd | exp.DateSub | exp.DateTrunc) -> str | None:
    return (
        f"CAST({sql(node)} AS DATE)" if node.this.is_type("date") or _is_text(node.this) else None
    )


@corrected.register
def _extract(node: exp.Extract) -> str | None:
    if not (node.name.upper() == "WEEK" or isinstance(node.this, exp.WeekStart)):
        return None
    first_day = node.this.name.upper() if isinstance(node.this, exp.WeekStart) else "SUNDAY"
    if not (pattern := {"SUNDAY": "%U", "MONDAY": "%W"}.get(first_day)):
        raise DataprepError("A week may start on SUNDAY or MONDAY only.")
    return f"CAST(strftime({sql(node.expression)}, '{pattern}') AS BIGINT)"


@corrected.register
def _trim(node: exp.Trim) -> str | None:
    if node.expression:
        return None
    side = {"LEADING": "l", "TRAILING": "r"}.get(node.args.get("position") or "", "")
    return f"{side}trim({sql(node.this)}, {quoted(_WHITE_SPACE)})"  # DuckDB's leaves tabs


@corrected.register
def _substring(node: exp.Substring) -> str:
    text, start = sql(node.this), sql(node.args["start"])
    first = f"CASE WHEN {start} = 0 OR {start} < -length({text}) THEN 1 ELSE {start} END"
    if not (length := node.args.get("length")):
        return f"substring({text}, {first})"
    refusal = "error('the length in SUBSTR cannot be negative')"
    checked = f"CASE WHEN {sql(length)} < 0 THEN {refusal} ELSE {sql(length)} END"
    return f"substring({text}, {first}, {checked})"


@corrected.register
def _element(node: exp.Bracket) -> str | None:
    offset, index = node.args.get("offset"), node.expressions[0]
    if offset is None and not node.this.is_type("array"):
        return None
    array, place = sql(node.this), f"({sql(index)} + {1 - (offset or 0)})"
    outside = "NULL" if node.args.get("safe") else "error('the array index is out of bounds')"
    return (
        f"CASE WHEN {place} NOT BETWEEN 1 AND len({array}) THEN {outside} ELSE {array}[{place}] END"
    )


@corrected.register
def _like(node: exp.Like) -> str | None:
    if node.expression.is_string and "\\" not in node.expression.name:
        return None  # the plain form is faster
    return f"{node.sql('duckdb')} ESCAPE '\\'"


@corrected.register
def _unnest_structs(node: exp.Unnest) -> str | None:
    """With no alias, the members of each struct are columns."""
    members = node.expressions[0].type.expressions if node.expressions[0].type else []
    is_table = isinstance(node.parent, exp.From | exp.Join) and not node.args.get("offset")
    if is_table and not node.args.get("alias") and members and members[0].is_type("struct"):
        return (
            f"SELECT unnest(element) FROM unnest({sql(node.expressions[0])}) AS elements(element)"
        )
    return None


@corrected.register
def _elapsed(node: exp.TimestampDiff) -> str:
    """Whole units of elapsed time, where DuckDB counts the boundaries that were crossed."""
    return f"date_sub({quoted(node.text('unit'))}, {sql(node.expression)}, {sql(node.this)})"


@corrected.register
def _safe(node: exp.SafeFunc) -> str:
    return f"TRY{sql(node.this)}"


@corrected.register
def _compare(node: exp.EQ | exp.NEQ | exp.GT | exp.GTE | exp.LT | exp.LTE) -> None:
    _refuse_text_with_number(node.this, node.expression)


@corrected.register
def _compare_many(node: exp.In | exp.Between) -> None:
    bounds = filter(None, map(node.args.get, ("low", "high")))
    _refuse_text_with_number(node.this, *node.expressions, *bounds)


def _refuse_text_with_number(*operands: exp.Expr) -> None:
    """DuckDB would convert one, so that a query which BigQuery refuses would seem to work."""
    if any(map(_is_text, operands)) and any(e.is_type(*Type.NUMERIC_TYPES) for e in operands):
        raise DataprepError(
            "text is compared with a number, which BigQuery refuses. "
            "CAST one of them, or change the variable's type."
        )
