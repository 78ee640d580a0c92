"""Which side of a join DuckDB holds in memory.

It knows nothing of a stream's length, and guesses badly after flattening or filtering, so it
often holds the long side. The sources' sizes are a better guide.
"""

from kedro_dataprep.table.relations import Query, Relation, Scan, upstream


def has_only_lookups(root: Relation) -> bool:
    """Whether there are joins, and each has much less behind its right side than its left."""
    largest: dict[Relation, int] = {}
    has_joins = False
    for node in upstream(root):
        if isinstance(node, Scan) and not node.source.bulk:
            return False
        own = [node.source.bulk] if isinstance(node, Scan) else [largest[n] for n in node.inputs]
        largest[node] = max(own)
        if isinstance(node, Query) and len(own) == 2:
            left, right = own
            if 2 * right > left:
                return False
            has_joins = True
    return has_joins
