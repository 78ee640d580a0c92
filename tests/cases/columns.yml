- title: Drop columns
  input: {a: [1], b: [2], c: [null]}
  steps: 'drop col: b action: Drop'
  output: {a: ['1'], c: [null]}

- title: Keep a range of columns, in the table's order
  input: {a: [1], b: [2], c: [3], d: [4]}
  steps: 'drop col: d,a~b action: Keep'
  output: {a: ['1'], b: ['2'], d: ['4']}

- title: Dropping every column is refused
  steps: 'drop col: *'
  error: no columns

- title: Move a column
  input: {a: [1], b: [null], c: [3]}
  steps: 'move col: a position: after after: b'
  output: {b: [null], a: ['1'], c: ['3']}

- title: Move several columns, in the old spelling, and beside one of themselves
  input: {a: [1], b: [2], c: [3], d: [4]}
  steps: |
    move col: d,c before: a
    move col: b,c position: before before: c
  output: {d: ['4'], b: ['2'], c: ['3'], a: ['1']}

- title: A move needs its place
  input: {a: [1], b: [2]}
  steps: 'move col: a position: before after: b'
  error: '`move` needs `before:`'

- title: Select columns and formulas
  input: {item: [pen, ink, pad], qty: [2, null, many]}
  steps: "select values: [qty * 2,'twice'], [item,'name']"
  output: {twice: [4, null, null], name: [pen, ink, pad]}

- title: Select columns in a new order
  input: {a: [1], b: [2], c: [3]}
  steps: 'select col: c,a'
  output: {c: ['3'], a: ['1']}

- title: A comment changes nothing
  input: {a: [1, null]}
  steps: "comment comment: 'Checked against the ledger'"
  output: {a: ['1', null]}

- title: Rename columns
  input: {age: [31], default: [null]}
  steps: "rename type: manual mapping: [age,'Age'], [default,'Default']"
  output: {Age: ['31'], Default: [null]}

- title: Swap two names, and rename in the old spelling
  input: {a: [1], b: [2]}
  steps: |
    rename mapping: [a,'b'], [b,'a']
    rename col: a to: 'c'
  output: {b: ['1'], c: ['2']}

- title: Find and replace in names
  input: {any_x_x: [1], 2024 sales: [2], X_ray: [3]}
  steps: |
    rename type: findAndReplace col: * on: '_x' with: '' matchAll: false
    rename type: findAndReplace col: * on: `({digit}+) ({lower}+)` with: '$2 in $1 ($0)'
    rename type: findAndReplace col: X_ray on: /[xy]/ with: '\\' matchAll: true ignoreCase: true
  output: {any_x: ['1'], sales in 2024 (2024 sales): ['2'], \_ra\: ['3']}

- title: Prefix, suffix, case and length
  input: {a: [1], B: [2], first: [3], second: [4]}
  steps: |
    rename type: upper col: a
    rename type: lower col: B
    rename type: keepLeft col: first length: 2
    rename type: keepRight col: second length: 3
    rename type: prefix col: A~b prefix: 'x_'
    rename type: suffix suffix: '!'
  output: {x_A!: ['1'], x_b!: ['2'], fi!: ['3'], ond!: ['4']}

- title: Clean names
  input: {Unit price ($): [1], unit  price: [2], '%': [3], Café au-lait: [4]}
  steps: 'rename type: clean'
  output: {Unit_price: ['1'], unit_price1: ['2'], '%': ['3'], Café_aulait: ['4']}

- title: A rename onto another column is refused
  input: {ab: [1], ac: [2]}
  steps: 'rename type: keepLeft length: 1'
  error: Two columns would be named 'a'

- title: An empty name is refused
  steps: "rename type: findAndReplace on: 'row' with: ''"
  error: with no name

- title: A type needs its parameter
  steps: 'rename type: prefix'
  error: '`type: prefix` needs `prefix:`'

- title: Take the header from the first row
  input: {column1: [item, pen], column2: [qty, 2]}
  steps: header
  output: {item: [pen], qty: ['2']}

- title: A later header row, with empty and repeated cells
  input: {column1: [Report, a b!, 1], column2: [null, null, 2], column3: [null, A_B, 3]}
  steps: 'header sourcerownumber: 2 sanitize: true'
  output: {a_b: [Report, '1'], column2: [null, '2'], A_B1: [null, '3']}

- title: A header of several rows with merged cells
  input: {column1: [null, null, north], column2: [2024, Q1, 5], column3: [null, Q2, 6]}
  steps: "rename type: header method: multi sourcerownumbers: 1,2 separator: '-' filltype: true"
  output: {column1: [north], 2024-Q1: ['5'], 2024-Q2: ['6']}

- title: Recorded names override the row
  input: {column1: [item, pen]}
  steps: "header as: 'product'"
  output: {product: [pen]}

- title: A header row that is not there
  steps: 'rename type: header method: index sourcerownumber: 9'
  error: There is no row 9

- title: A line that an import could not convert
  steps: "unsupported reason: 'A step of type Cluster could not be imported.'"
  error: A step of type Cluster could not be imported.

- title: A selected formula needs a name
  steps: "select values: [row,'']"
  error: A name in `values:` is empty

- title: A type takes no other type's parameter
  steps: "rename type: upper mapping: [row,'x']"
  error: '`type: upper` takes no `mapping:`'

- title: A mapping stands alone
  steps: "rename mapping: [row,'x'] col: row to: 'y'"
  error: '`mapping:` takes no `col:`'

- title: A column gets one new name
  steps: "rename mapping: [row,'x'], [ROW,'y']"
  error: 'is renamed twice'
