output: out/result.jsonl
