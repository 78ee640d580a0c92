recipe: |
  set col: qty value: $col + 1 row: shop == 'shop 7'
sql: SELECT * REPLACE (if(shop = 'shop 7', qty + 1, qty) AS qty) FROM t
