recipe: |
  textformat col: note type: uppercase
sql: SELECT * REPLACE (upper(note) AS note) FROM t
