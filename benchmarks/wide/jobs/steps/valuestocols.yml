recipe: |
  valuestocols col: qty value: 1 default: 0
sql: PIVOT (SELECT *, qty AS value FROM t) ON value USING count(*)
