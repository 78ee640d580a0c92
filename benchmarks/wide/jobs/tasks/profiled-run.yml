# A run as it is by default: it writes the output, and profiles it.
ways: [plain, kedro]
kedro:
  conf/base/catalog_orders.yml: |
    given: {type: kedro_dataprep.datasets.FileDataset, path: ../orders.csv}
    result: {type: kedro_dataprep.datasets.FileDataset, path: ../out/result.csv}
plain: |
  import duckdb
  from benchmarks.wide import plain_profile
  duckdb.execute("CREATE TABLE t AS FROM 'orders.csv'; COPY t TO 'out/result.csv'")
  plain_profile.write("t", "out/profile.json")
