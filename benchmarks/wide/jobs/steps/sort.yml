recipe: |
  sort order: -price
sql: FROM t ORDER BY price DESC, id
