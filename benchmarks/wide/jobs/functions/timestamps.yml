# Nearly every value differs, and the day comes first.
input: events.csv
recipe: |
  derive value: HOUR(seen)
sql: SELECT *, hour(seen) FROM t
