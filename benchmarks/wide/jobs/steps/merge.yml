recipe: |
  merge col: shop, id with: '-'
sql: SELECT *, concat(shop, '-', id) FROM t
