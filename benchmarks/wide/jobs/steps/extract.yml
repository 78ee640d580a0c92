recipe: |
  extract col: note on: `{digit}+`
sql: SELECT *, regexp_extract(note, '\d+') FROM t
