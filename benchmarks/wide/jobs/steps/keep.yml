recipe: |
  keep row: price > 100 && qty < 9
sql: FROM t WHERE price > 100 AND qty < 9
