recipe: |
  groupby group: shop value: AVERAGE(price), MEDIAN(price), COUNTDISTINCT(day)
sql: SELECT shop, avg(price), median(price), count(DISTINCT day) FROM t GROUP BY ALL
