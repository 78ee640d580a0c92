recipe: |
  window value: PREV(price, 1) group: shop order: id
sql: SELECT *, lag(price) OVER (PARTITION BY shop ORDER BY id) FROM t
