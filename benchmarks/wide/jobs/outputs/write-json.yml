output: out/result.json
plain: |
  import duckdb
  duckdb.execute("COPY (FROM 'orders.csv') TO 'out/result.json' (ARRAY)")
