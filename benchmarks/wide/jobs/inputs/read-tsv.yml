input: orders.tsv
