output: out/profile.json
ways: [plain, cli, python]
cli: profile orders.csv -o out/profile.json
python: |
  import pathlib, msgspec, kedro_dataprep as dp
  from kedro_dataprep.profile import profile
  pathlib.Path("out/profile.json").write_bytes(msgspec.json.encode(profile(dp.read("orders.csv"))))
plain: |
  import duckdb
  from benchmarks.wide import plain_profile
  duckdb.execute("CREATE TABLE t AS FROM 'orders.csv'")
  plain_profile.write("t", "out/profile.json")
