recipe: |
  set col: note value: UPPER(TRIM($col))
  derive value: LEN(url)
sql: SELECT * REPLACE (upper(trim(note)) AS note), length(url) FROM t
