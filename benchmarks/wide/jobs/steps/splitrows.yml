recipe: |
  splitrows col: pairs on: ';'
input: packed.csv
sql: SELECT * REPLACE (unnest(split(pairs, ';')) AS pairs) FROM t
