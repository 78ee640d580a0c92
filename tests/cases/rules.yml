- title: Reject the rows that are out of range
  input: {age: [30, 17, 120, null, old]}
  steps: 'rule type: inRange col: age min: 18 max: 120 action: reject'
  output: {age: ['30', '120']}
  findings: [Rejected 3 of 5 rows]

- title: A rule warns by default, and changes nothing
  input: {a: [x, '', null], b: [x, '', null]}
  steps: |
    rule type: notMissing col: a
    rule type: notNull col: b
  output: {a: [x, '', null], b: [x, '', null]}
  findings: [Broken by 2 of 3 rows, Broken by 1 of 3 rows]

- title: A date that cannot be read is rejected
  input: {day: [06/13/2024, 'April 10, 2023', '2023-02-29', soon, null]}
  steps: 'rule type: valid col: day dataType: Datetime action: reject'
  output: {day: [06/13/2024, 'April 10, 2023']}
  findings: [Rejected 3 of 5 rows]

- title: A column's own type, with missing values allowed
  input: {n: [1, 1.5, null, x]}
  steps: |
    settype col: n type: Integer
    rule type: valid col: n allowMissing: true action: reject
  output: {n: ['1', null]}

- title: Every copy of a repeated key breaks a unique rule
  input: {a: [1, 1, 1, null, null, 2], b: [x, x, y, x, x, x]}
  steps: 'rule type: unique col: a,b allowMissing: true action: reject'
  output: {a: ['1', null, null, '2'], b: [y, x, x, x]}

- title: One copy may be kept
  input: {id: [1, 2, 1, null], n: [a, b, c, d]}
  steps: 'rule type: unique col: id keep: last action: reject'
  output: {id: ['2', '1'], n: [b, c]}

- title: One value implies another
  input: {zip: [1, 1, 2, 2, 3, 3], city: [a, a, b, c, d, null]}
  steps: 'rule type: implies source: zip col: city action: reject'
  output: {zip: ['1', '1', '3'], city: [a, a, d]}

- title: Patterns
  input: {a: [AB-12x, ab-34x, AB-xx, AB-56!x, CD-78x, AB-90y, null]}
  steps: |
    rule type: match col: a pattern: `{digit}{2}` action: reject
    rule type: notMatch col: a pattern: '!' action: reject
    rule type: startsWith col: a pattern: 'ab' ignoreCase: true action: reject
    rule type: endsWith col: a pattern: /x|z/ action: reject
  output: {a: [AB-12x, ab-34x]}

- title: Values and sets
  input: {a: [x, X, y, z, x, x, null], n: [1, 1.0, 1, 1, 2, one, 1]}
  steps: |
    rule type: equal col: n value: 1 action: reject
    rule type: inSet col: a values: 'x','y' ignoreCase: true action: reject
    rule type: notInSet col: a values: ['y'] action: reject
    rule type: notEqual col: a value: 'x' action: reject
  output: {a: [X], n: ['1.0']}

- title: Bounds may be other columns, or variables
  input: {low: [1, 5, 5, 9, 2], high: [3, 5, 4, 10, x]}
  variables: {most: 9}
  steps: |
    rule type: greaterThan col: high value: low inclusive: true action: reject
    rule type: lessThan col: low value: $most action: reject
  output: {low: ['1', '5'], high: ['3', '5']}
  findings: [Rejected 2 of 5 rows, Rejected 1 of 3 rows]

- title: Length
  input: {code: [ab, é, abcd, null]}
  steps: 'rule type: length col: code min: 2 max: 3 action: reject'
  output: {code: [ab]}

- title: A formula, in which an unreadable value breaks the rule and is not counted as lost
  input: {qty: [2, 0, many, null], price: [1, 1, 1, 1]}
  steps: 'rule type: formula value: qty * price > 0 action: reject'
  output: {qty: ['2'], price: ['1']}
  findings: [Rejected 3 of 4 rows]

- title: A number is no formula
  input: {qty: [2]}
  steps: 'rule type: formula value: 3'
  error: is a condition, such as price > 0

- title: Metrics
  input: {x: [2, 4, 4, 4, 5, 5, 7, 9, null], y: [4, 8, 8, 8, 10, 10, 14, 18, 0]}
  steps: |
    rule type: equal metric: average col: x value: 5 action: fail
    rule type: equal metric: distinctCount col: x value: 5 action: fail
    rule type: equal metric: min col: x value: 2 action: fail
    rule type: equal metric: max col: x value: 9 action: fail
    rule type: equal metric: sum col: x value: 40 action: fail
    rule type: inRange metric: stdev col: x min: 1.99 max: 2.01 action: fail
    rule type: inRange metric: variance col: x min: 3.99 max: 4.01 action: fail
    rule type: equal metric: count col: x value: 8 action: fail
    rule type: greaterThan metric: correlation col: x,y value: 0.999 action: fail
    rule type: lessThan metric: count value: 9
    drop col: y
  output: {x: ['2', '4', '4', '4', '5', '5', '7', '9', null]}
  findings: [It holds, It holds, It holds, It holds, It holds, It holds, It holds, It holds, It holds, It does not hold]

- title: A metric for each group
  input: {shop: [a, a, b], qty: [1, 2, 1]}
  steps: 'rule type: greaterThan metric: sum col: qty group: shop value: 2'
  output: {shop: [a, a, b], qty: ['1', '2', '1']}
  findings: [Broken by 1 of 2 groups]

- title: An outlier by its z-score
  input: {x: [2, 4, 4, 4, 5, 5, 7, 9]}
  steps: 'rule type: inRange metric: zScore col: x min: -1.2 max: 1.2 action: reject'
  output: {x: ['4', '4', '4', '5', '5', '7']}

- title: A count is checked even when no row is left
  steps: |
    delete row: true
    rule type: greaterThan metric: count value: 0 action: fail
  error: 'COUNT() must be above 0: It does not hold'

- title: A rule fails the run
  input: {qty: [5, -1]}
  steps: "rule type: greaterThan col: qty value: 0 action: fail as: 'Stock is positive'"
  error: "Stock is positive: Broken by 1 of 2 rows. For example: '-1'"

- title: A metric rejects no row
  steps: 'rule type: equal metric: count value: 1 action: reject'
  error: no row to reject

- title: A type needs its parameter
  steps: 'rule type: inRange col: row'
  error: '`type: inRange` needs `min:` or `max:`'

- title: An empty set is refused
  steps: 'rule type: inSet col: row values: []'
  error: '`values:` is an empty list'

- title: An empty bound is refused
  steps: 'rule type: inRange col: row min: 1 max: []'
  error: '`max:` is an empty list'

- title: An empty list of columns is refused
  steps: 'rule type: notMissing col: []'
  error: At least one column

- title: A column in quotes is checked, and not its name
  input: {a: [x, null]}
  steps: "rule type: notMissing col: 'a' action: reject"
  output: {a: [x]}

- title: Each column in brackets is checked, and not the array of them
  input: {a: [x, null, z], b: [p, q, null]}
  steps: 'rule type: notMissing col: [a, b] action: reject'
  output: {a: [x], b: [p]}

- title: The copy to keep is found by `order`, and the rows stay where they are
  input: {id: [b, a, a, a, b], n: [5, 9, 10, null, 4]}
  steps: 'rule type: unique col: id keep: last order: -n action: reject'
  output: {id: [a, b], n: ['9', '4']}

- title: A rule's group and order may be in quotes
  input: {a: [x, x, x], shop: [p, p, q], n: [1, 2, 3]}
  steps: "rule type: unique col: a keep: first group: 'shop' order: '-n' action: reject"
  output: {a: [x, x], shop: [p, q], n: ['2', '3']}

- title: A parameter of another type is refused
  steps: 'rule type: notMissing col: row max: 3'
  error: '`type: notMissing` takes no `max:`'

- title: A tolerance is a count or a share
  steps: 'rule type: notMissing col: row tolerance: 1.5'
  error: A tolerance is a count

- title: A metric implies nothing, so such a rule does not show as passed
  input: {zip: [1, 1], city: [a, b]}
  steps: 'rule type: implies source: zip col: city metric: count'
  error: compares rows
