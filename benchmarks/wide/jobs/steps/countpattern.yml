recipe: |
  countpattern col: note on: `{digit}+`
sql: SELECT *, len(regexp_extract_all(note, '\d+')) FROM t
