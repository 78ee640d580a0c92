recipe: |
  derive value: DATEADD(day, qty, day)
  derive value: YEAR(day)
  derive value: WEEKDAY(day)
sql: SELECT *, day + qty::INTEGER, year(day), isodow(day) FROM t
