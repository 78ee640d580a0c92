recipe: |
  scale col: price options: zScore
sql: >
  SELECT t.*, (price - mean) / deviation FROM t, (SELECT avg(price) AS mean,
  stddev_pop(price) AS deviation FROM t)
