recipe: |
  groupby group: shop value: SUM(price), COUNT() type: agg
sql: SELECT shop, sum(price), count(*) FROM t GROUP BY ALL
