recipe: |
  select col: id, shop, price
sql: SELECT id, shop, price FROM t
