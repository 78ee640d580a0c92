output: out/result.csv.gz
