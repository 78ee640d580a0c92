- title: Conditions, with a missing one in between
  input:
    paid: ['yes', 'no', null, maybe]
  formulas:
    paid && true: [true, false, null, null]
    paid && false: [false, false, false, false]
    paid || true: [true, true, true, true]
    paid || false: [true, false, null, null]
    '!paid': [false, true, null, null]
    IF(paid, 'settled', 'open'): [settled, open, open, open]
    IF(paid, 1): [1, null, null, null]
  findings: [1 value of paid could not be read as true or false]

- title: The first true condition wins
  input:
    qty: [1, 50, 500, null, many]
  formulas:
    CASE([qty < 10, 'few', qty < 100, 'some', 'other']): [few, some, other, other, other]
    CASE([qty < 10, 1, qty < 100, 2.5]): [1, 2.5, null, null, null]

- title: Null and missing
  input:
    note: [late, '', null]
    spare: [a, null, c]
  formulas:
    ISNULL(note): [false, false, true]
    ISMISSING([note]): [false, true, true]
    IFNULL(note, 'none'): [late, '', none]
    IFMISSING(note, 'none'): [late, none, none]
    COALESCE([note, spare]): [late, null, c]
    NULL(): [null, null, null]

- title: A branch that keeps text does not turn it into a number
  input:
    code: ['007', null, '1.10']
  formulas:
    IFMISSING(code, 0): ['007', '0', '1.10']

- title: A row that does not take a branch loses nothing to it
  input:
    qty: [5, unknown, 20]
  formulas:
    qty != 'unknown' && qty > 10: [false, false, true]
    IF(qty == 'unknown', false, qty > 10): [false, false, true]
  findings: []

- title: A list is refused where one value is needed
  steps: 'derive value: MAX([row, 2])'
  error: One value is needed here, not the list [row, 2]

- title: Quoted text is no condition
  input: {n: [1, 2]}
  steps: "keep row: 'n > 1'"
  error: "'n > 1' is text"
