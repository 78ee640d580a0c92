input: orders.csv
