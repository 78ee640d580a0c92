recipe: |
  union with: other
other: orders.csv
sql: FROM t UNION ALL BY NAME FROM 'orders.csv'
