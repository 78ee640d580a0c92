recipe: |
  split col: note on: '-'
sql: SELECT * EXCLUDE (note), split_part(note, '-', 1), split_part(note, '-', 2) FROM t
