input: orders.json
