recipe: |
  deduplicate
input: repeats.csv
sql: SELECT DISTINCT * FROM t
