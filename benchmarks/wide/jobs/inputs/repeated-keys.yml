recipe: |
  join with: other on: shop
other: staff.csv
sql: FROM t JOIN 'staff.csv' USING (shop)
