recipe: |
  replacemissing col: qty with: custom text: '0'
input: messy.csv
sql: SELECT * REPLACE (coalesce(qty, '0') AS qty) FROM t
