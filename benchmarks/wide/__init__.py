"""Time each step, family of functions, format and task against the plain DuckDB way.

The workbook and the exported flow are made with packages of the `test` extra.
"""
