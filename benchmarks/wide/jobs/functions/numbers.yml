recipe: |
  derive value: ROUND(qty * price, 1)
  derive value: SQRT(price)
sql: SELECT *, round(qty * price, 1), sqrt(price) FROM t
