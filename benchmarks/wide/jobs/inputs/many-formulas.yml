input: wide.csv
recipe: |
  set col: * value: $col * 2
sql: SELECT COLUMNS(*) * 2 FROM t
