input: orders.jsonl
