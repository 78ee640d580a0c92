recipe: |
  derive value: HOST(url)
sql: SELECT *, regexp_extract(url, '://([^/:]+)', 1) FROM t
