- title: Keep rows
  input: {qty: [5, 1, null, many]}
  steps: 'keep row: qty > 2'
  output: {qty: ['5']}

- title: Delete rows, but not where the condition is missing
  input: {qty: [5, 1, null, many]}
  steps: 'delete row: qty > 2'
  output: {qty: ['1', null, many]}

- title: Filter by a formula
  input: {kind: [sale, sale, return], qty: [1, null, 3]}
  steps: "filter type: custom rowType: single row: kind == 'sale' && !ISMISSING([qty]) action: Keep"
  output: {kind: [sale], qty: ['1']}

- title: The first row of each group, in one step
  input: {shop: [a, b, a, b, null], qty: [9, 2, 10, 1, 4]}
  steps: 'filter type: custom rowType: multiple row: ROWNUMBER() == 1 group: shop order: -qty action: Keep'
  output: {shop: [b, a, null], qty: ['2', '10', '4']}

- title: Missing and mismatched values
  input: {a: [1, null, '', 4, x, 6], b: [1, 2, 3, null, 5, 6], c: [null, 2, 3, 4, 5, 6.5]}
  steps: |
    filter type: missing missing: a,b action: Delete
    filter type: mismatched col: a,c mismatched: 'Integer' action: Delete
  output: {a: ['1'], b: ['1'], c: [null]}

- title: Equal and not equal
  input: {a: [x, y, null, x, x], n: [1, 1, 1.0, 2, one]}
  steps: |
    filter type: not col: a not: 'y' action: Keep
    filter type: exactly col: n exactly: 1 action: Keep
  output: {a: [x, null], n: ['1', '1.0']}

- title: In and not in a list
  input: {a: [x, y, z, null, w]}
  steps: |
    filter type: oneOf col: a oneOf: 'x','w' action: Delete
    filter type: notOneOf col: a notOneOf: ['y'] action: Keep
  output: {a: [z, null]}

- title: Bounds, with and without the bound itself
  input: {n: [1, 2, 3, 4, 5, null, many]}
  steps: |
    filter type: lessThan col: n lessThan: 2 lessThanEqual: true action: Delete
    filter type: greaterThan col: n greaterThan: 4 greaterThanEqual: false action: Delete
  output: {n: ['3', '4', null, many]}

- title: Between two bounds
  input: {n: [1, 2, 3, 4, null, many]}
  steps: 'filter type: between col: n greaterThan: 2 greaterThanEqual: true lessThan: 4 action: Keep'
  output: {n: ['2', '3']}

- title: The documented form, with no type
  input: {n: [1, 5, 6, null]}
  steps: |
    filter missing: n action: Drop
    filter col: n lessThanEqual: 5 action: Drop
  output: {n: ['6']}

- title: Text that contains, starts or ends with something
  input: {a: [Men/Apparel, men/apparel, Apparel 2, Kids/Apparel, X/Apparel/Y, null]}
  steps: |
    filter type: contains col: a contains: 'Apparel' action: Keep
    filter type: startsWith col: a startsWith: 'kids' ignoreCase: true action: Delete
    filter type: endsWith col: a endsWith: `{digit}` action: Delete
  output: {a: [Men/Apparel, X/Apparel/Y]}

- title: Rows by position
  input: {a: [r1, r2, r3, null, r5, r6, r7, r8, r9]}
  steps: |
    filter type: top top: 8 action: Keep
    filter type: interval interval: 2 start: 2 action: Keep
    filter type: range start: 3 end: 3 action: Delete
  output: {a: [r2, null, r8]}

- title: A type needs its condition
  steps: 'filter type: between col: row lessThan: 3 action: Keep'
  error: '`type: between` needs `greaterThan:`'

- title: A comparison needs its column
  steps: 'filter exactly: 3 action: Keep'
  error: '`filter` needs `col:`'

- title: A filter needs a condition
  steps: 'filter action: Delete'
  error: needs a condition

- title: A quoted name is a column
  input: {a: [x, x, x, y], b: [null, 2, 3, 4], c: [1, null, 3, 4]}
  steps: |
    filter col: 'b' type: missing action: Delete
    filter missing: 'c' action: Delete
    filter col: 'a' exactly: 'x'
  output: {a: [x], b: ['3'], c: ['3']}

- title: Equal text in any letter case
  input: {a: [Sale, SALE, Return, gift, Loan, null]}
  steps: |
    filter col: a exactly: 'sAle' ignoreCase: true action: Delete
    filter col: a notOneOf: 'RETURN','Gift' ignoreCase: true
  output: {a: [Loan, null]}

- title: A formula does not ignore case
  steps: "filter row: row == 'x' ignoreCase: true"
  error: In a formula, use LOWER

- title: A list is not one value
  steps: "filter col: row not: ['x','y']"
  error: use `notOneOf:`

- title: Dates among many words are still compared as dates
  input: {due: [31/01/2024, 13/02/2024, TBD, TBD]}
  steps: "keep row: due > '2024-02-01'"
  output: {due: [13/02/2024]}
  findings: [2 values of due could not be read as a date]

- title: A date without quotes is no subtraction
  steps: 'keep row: row == 2024-01-31'
  error: "A date goes in quotes: '2024-01-31'"
