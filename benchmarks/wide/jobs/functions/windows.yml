recipe: |
  window value: RANK(), ROLLINGAVERAGE(price, 6, 0) group: shop order: id
sql: >
  SELECT *, rank() OVER w, avg(price) OVER (w ROWS 6 PRECEDING) FROM t
  WINDOW w AS (PARTITION BY shop ORDER BY id)
