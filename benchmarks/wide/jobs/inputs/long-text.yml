input: long.csv
