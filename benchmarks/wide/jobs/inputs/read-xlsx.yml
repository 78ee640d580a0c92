input: orders.xlsx
plain: |
  import duckdb, pandas
  sheet = pandas.read_excel("orders.xlsx", engine="calamine")
  duckdb.from_df(sheet).select("* REPLACE (day::DATE AS day)").write_csv("out/result.csv")
