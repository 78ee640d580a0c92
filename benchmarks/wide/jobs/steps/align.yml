recipe: |
  align with: other
other: target.csv
sql: SELECT day, id, shop, price, qty, NULL AS coupon FROM t
