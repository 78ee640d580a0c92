recipe: |
  drop col: note, url
sql: SELECT * EXCLUDE (note, url) FROM t
