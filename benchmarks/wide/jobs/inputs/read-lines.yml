input: orders.log
reading: {format: lines, header: false}
sql: FROM read_csv('orders.log', header = false, delim = chr(1), quote = '')
