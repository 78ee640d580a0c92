- title: An inner join says which rows it dropped
  input: &orders {sku: [b, x, a, null], qty: [1, 2, 3, 4]}
  datasets: &prices
    price list: {sku: [a, b, c, null], price: [1.10, 2, 3, 4]}
  steps: |
    join with: price list col: sku = current_dataset.sku,qty = current_dataset.qty,price = price list.price
      row: current_dataset.sku == price list.sku type: inner
  output: {sku: [b, a], qty: ['1', '3'], price: ['2', '1.10']}
  findings: [2 rows of 4 matched nothing in the other table and were dropped]

- title: A left join
  input: *orders
  datasets: *prices
  steps: "join with: price list on: sku type: left"
  output: {sku: [b, x, a, null], qty: ['1', '2', '3', '4'], price: ['2', null, '1.10', null]}

- title: A right join
  input: *orders
  datasets: *prices
  steps: "join with: price list on: sku type: right"
  output: {sku: [b, a, c, null], qty: ['1', '3', null, null], price: ['2', '1.10', '3', '4']}

- title: An outer join
  input: *orders
  datasets: *prices
  steps: "join with: price list on: sku type: outer"
  output:
    {sku: [b, x, a, null, c, null], qty: ['1', '2', '3', '4', null, null],
     price: ['2', null, '1.10', null, '3', '4']}

- title: A cross join, and names that clash
  input: {n: [1, 2]}
  datasets: {other: {N: [a, b]}}
  steps: "join with: other type: cross"
  output: {n: ['1', '1', '2', '2'], N1: [a, b, a, b]}

- title: Repeated keys are warned of
  input: {id: [1, 2]}
  datasets: {other: {id: [1, 1, 2], v: [a, b, c]}}
  steps: "join with: other on: id"
  output: {id: ['1', '1', '2'], v: [a, b, c]}
  findings: ['Keys repeat in the other table, so 2 matching rows became 3']

- title: A text key meets a number key
  input: {id: ['07', ' 8', 7.5, x]}
  datasets: {other: {key: [7, 8], v: [a, b]}}
  types: {key: INT64}
  steps: "join with: other on: [id,key]"
  output: {id: ['07', ' 8'], key: [7, 8], v: [a, b]}

- title: A range, and keys in any case
  input: {zone: [EU, eu], kg: [2, 10]}
  datasets: {rates: {area: [Eu, Eu], upto: [5, 20], above: [0, 5]}}
  steps: "join with: rates row: zone == area && kg <= upto && kg > above col: kg,upto ignoreCase: true"
  output: {kg: ['2', '10'], upto: ['5', '20']}

- title: Look up
  input: {store: [2, 9, null], qty: [1, 2, 3]}
  datasets:
    Store list.csv: {id: [1, 2], city: [Oulu, Lyon]}
  steps: "lookup with: Store list.csv col: current_dataset.store key: Store list.csv.id"
  output: {store: ['2', '9', null], city: [Lyon, null, null], qty: ['1', '2', '3']}

- title: A union by name
  input: {sku: [a, a], qty: [1, 1]}
  datasets: {last year: {QTY: [2], note: [old]}}
  steps: "union with: last year"
  output: {sku: [a, a, null], qty: ['1', '1', '2'], note: [null, null, old]}
  findings: ['missing there: sku, note']

- title: A union with a mapping, of unlike types
  input: {sku: [a], qty: [x]}
  datasets: {last year: {code: [b], units: [2]}}
  types: {units: INT64}
  steps: |
    union with: last year mapping: {'as': 'sku', 'sources': current_dataset.sku,last year.code},
      {'as': 'qty', 'sources': current_dataset.qty,last year.units}
  output: {sku: [a, b], qty: [x, '2']}

- title: A table that a union names twice is not added just once
  input: {sku: [a]}
  datasets: {old: {sku: [b]}}
  steps: "union with: old, old"
  error: "'old' is named twice"

- title: A key that is matched twice does not lose its first match
  input: {sku: [a]}
  datasets: {old: {code: [a], alias: [b]}}
  steps: "join with: old on: [sku,alias],[sku,code]"
  error: "'sku' is matched twice"

- title: A union's sources may be quoted, or null
  input: {a: [1], b: [2]}
  datasets: {other: {c: [3]}}
  steps: "union with: other mapping: {'as': 'x', 'sources': 'a','c'}, {'as': 'y', 'sources': b,null}"
  output: {x: ['1', '3'], y: ['2', null]}

- title: A union's source is no formula
  datasets: {other: {c: [3]}}
  steps: "union with: other mapping: {'as': 'x', 'sources': row,UPPER(c)}"
  error: A source is a column or null, not UPPER(c)

- title: A union's column needs a name
  datasets: {other: {c: [3]}}
  steps: "union with: other mapping: {'as': '', 'sources': row,c}"
  error: A name in `mapping:` is empty

- title: A join's column needs a name
  datasets: {other: {c: [3]}}
  steps: 'join with: other col: { } = other.c'
  error: A name in `col:` is empty

- title: A quoted name in a join's columns is a column
  input: {id: ['1'], a: [x]}
  datasets:
    other: {id: ['1'], b: [z]}
  steps: "join with: other on: id col: 'b', a"
  output: {b: [z], a: [x]}
