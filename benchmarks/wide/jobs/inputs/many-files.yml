input: many/*/*.csv
