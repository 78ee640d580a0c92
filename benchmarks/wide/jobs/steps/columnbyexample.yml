recipe: |
  columnbyexample columns: note value: RIGHT(note, 4)
sql: SELECT *, right(note, 4) FROM t
