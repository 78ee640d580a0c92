output: out/result.tsv
plain: |
  import duckdb
  duckdb.read_csv("orders.csv").write_csv("out/result.tsv", sep="\t")
