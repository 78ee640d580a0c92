recipe: |
  join with: other on: [id,id] type: inner
other: orders.csv
sql: FROM t JOIN 'orders.csv' AS other USING (id)
