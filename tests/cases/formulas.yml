- title: A new column goes after the last one that it uses
  input:
    qty: [2, 30, null, many]
    note: [a, b, c, d]
  steps: "derive value: qty > 10 as: 'bulk'"
  output:
    qty: ['2', '30', null, many]
    bulk: [false, true, null, null]
    note: [a, b, c, d]

- title: A new column takes a free name
  input:
    Flag: [x]
    column1: [y]
  steps: |
    derive value: true as: 'flag'
    derive type: single value: 1
  output:
    Flag: [x]
    column1: [y]
    flag1: [true]
    column2: [1]

- title: One formula edits several columns
  input:
    housing: [unknown, 'yes', null]
    loan: ['no', unknown, '7']
  steps: "set col: housing~loan value: IF($col == 'unknown', 'no', $col)"
  output:
    housing: ['no', 'yes', null]
    loan: ['no', 'no', '7']

- title: Only the rows that meet a condition are edited
  input:
    qty: [2, 30, null, many]
  steps: "set col: qty value: 'bulk' row: qty > $most"
  variables: {most: 10}
  output:
    qty: ['2', bulk, null, many]

- title: Text with quotes, slashes and slots stays text
  input:
    note: ["it's", '`note#1` \']
  steps: |
    set col: note value: IF(note == "it's", '`note#1` "); -- \\ OVER', note)
  output:
    note: ['`note#1` "); -- \ OVER', '`note#1` \']

- title: An unknown column is met with the nearest name
  input:
    quantity: [1]
  steps: 'derive value: quantty > 1'
  error: There is no column 'quantty'. Did you mean 'quantity'?

- title: A quoted name or a number in a group is a column
  input: {a: [x, x, y], '2024': [p, q, q], n: [1, 2, 10]}
  steps: |
    derive value: SUM(n) group: 'a' as: 'by a'
    set col: n value: MAX(n) group: 2024
  output: {a: [x, x, y], '2024': [p, q, q], n: [1, 10, 10], by a: [3, 3, 10]}

- title: A number in an order is not a column's position
  steps: 'sort order: 1'
  error: There is no column '1'

- title: Columns may be listed in brackets
  input: {a: [x], b: [y], c: [z]}
  steps: |
    merge col: [a, b] with: '-' as: 'both'
    drop col: ['a', c]
  output: {b: [y], both: [x-y]}

- title: An aggregate of a quoted name is refused
  input: {unit price: [1]}
  steps: "derive value: MAX('unit price')"
  error: For the column, write {unit price}.

- title: A comparison of a quoted name is refused
  input: {kind: [sale]}
  steps: |
    keep row: "kind" == 'sale'
  error: For the column, write kind.

- title: A column's name is text beside a column, and in a variable
  input: {kind: [kind, sale]}
  steps: "keep row: 'kind' == kind && $mode == 'kind'"
  variables: {mode: kind}
  output: {kind: [kind]}

- title: An aggregate of a variable that names a column is refused
  input: {qty: [1, 20]}
  steps: "derive value: MAX($c)"
  variables: {c: qty}
  error: "$c is only the text 'qty'. For the column, write qty, or first give it a fixed name"

- title: A variable is compared as text, even if it happens to name a column
  input: {price: [5, 7]}
  steps: "set col: price value: IF($measure == 'count', 1, price * 2)"
  variables: {measure: price}
  output: {price: [10, 14]}

- title: A conditional aggregate of a quoted name is refused
  input: {qty: [1, 20]}
  steps: "groupby value: MAXIF('qty', qty < 10)"
  error: For the column, write qty.

- title: A search in a quoted name is refused
  input: {kind: [sale]}
  steps: "keep row: MATCHES(['kind'], /^s/)"
  error: For the column, write kind.

- title: A variable chooses a column by a comparison or a rename, or becomes one
  input: {qty: [3, 20], price: [5, 7]}
  steps: |
    derive value: IF($c == 'price', price, qty) * 2 as: 'twice'
    derive value: $c as: 'label'
    set col: label value: UPPER(label)
    rename mapping: [$c, 'chosen']
    set col: chosen value: MAX(chosen)
  variables: {c: qty}
  output: {chosen: [20, 20], price: ['5', '7'], twice: [6, 40], label: [QTY, QTY]}

- title: A new column's name is not blank
  steps: "derive value: 1 as: ' '"
  error: A name in `as:` is empty

- title: A parameter is given once, in whatever letter case
  steps: 'derive value: 1 VALUE: 2'
  error: This step already has `VALUE:`

- title: The column being edited may be spelt in capitals
  input: {a: [x]}
  steps: "set col: a value: UPPER($COL)"
  output: {a: [X]}
