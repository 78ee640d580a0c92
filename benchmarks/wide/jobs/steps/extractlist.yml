recipe: |
  extractlist col: note on: `{digit}+`
sql: SELECT *, to_json(regexp_extract_all(note, '\d+')) FROM t
