recipe: |
  delete row: qty > 30
sql: FROM t WHERE qty <= 30
