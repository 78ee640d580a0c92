ways: [plain, python, kedro]
plain: |
  import duckdb
  orders = duckdb.read_csv("orders.csv", all_varchar=True).df()
  duckdb.from_df(orders.assign(note=orders.note.str.title())).write_csv("out/result.csv")
python: |
  import kedro_dataprep as dp
  orders = dp.read("orders.csv").to_pandas()
  dp.write(orders.assign(note=orders.note.str.title()), "out/result.csv", profile=False)
kedro:
  src/shop/pipelines/orders/pipeline.py: |
    from kedro.pipeline import Node, Pipeline
    def titled(orders):
        return orders.assign(note=orders.note.str.title())
    def create_pipeline():
        return Pipeline([Node(titled, "given", "result")])
