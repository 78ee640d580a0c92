input: wide.csv
