input: orders.parquet
