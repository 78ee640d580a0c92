recipe: |
  derive value: qty * price
sql: SELECT *, qty * price FROM t
