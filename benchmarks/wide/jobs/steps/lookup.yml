recipe: |
  lookup with: other col: shop
other: shops.csv
sql: FROM t LEFT JOIN 'shops.csv' USING (shop)
