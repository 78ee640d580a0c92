input: orders.csv.gz
