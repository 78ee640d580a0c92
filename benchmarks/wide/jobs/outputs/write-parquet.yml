output: out/result.parquet
