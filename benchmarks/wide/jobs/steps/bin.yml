recipe: |
  bin options: equalBins col: price bins: 10
sql: >
  SELECT t.*, least(floor(10 * (price - low) / (high - low)), 9)::INTEGER FROM t, (SELECT
  min(price) AS low, max(price) AS high FROM t)
