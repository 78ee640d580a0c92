recipe: |
  nest col: shop, note
sql: SELECT *, json_object('shop', shop, 'note', note) FROM t
