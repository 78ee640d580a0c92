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

- title: A word for true is no condition after `||`
  input: {a: [x, z]}
  steps: "keep row: a == 'x' || 'y'"
  error: "'y' is text. Write true, false or a whole comparison"

- title: A word for false is no condition before `&&`
  input: {a: [x, z]}
  steps: "delete row: 'N' && a != 'x'"
  error: "'N' is text"

- title: Empty text is no condition
  input: {a: [x, null]}
  steps: "keep row: a == 'x' || ''"
  error: "'' is text"

- title: Quoted text is no condition of IF
  steps: "derive value: IF('yes', 1, 2)"
  error: "'yes' is text"

- title: Quoted text is no condition of CASE
  input: {a: [y, n]}
  steps: "derive value: CASE([a, 'odd', 'n', 'even'])"
  error: "'n' is text"

- title: Quoted text is no condition of an aggregate
  steps: "derive value: SUMIF(row, 't')"
  error: "'t' is text"

- title: Quoted text is no condition for the rows to change
  steps: "replace col: row on: '1' with: '2' row: 'on'"
  error: "'on' is text"

- title: A number is no condition after `||`
  input: {qty: [1, 2, 3]}
  steps: "keep row: qty == 1 || 3"
  error: 3 is a number

- title: A row's number is no condition
  steps: "delete row: 1"
  error: 1 is a number

- title: A variable's number is no condition, unless it is 0 or 1
  input: {qty: [1, 2, 3]}
  steps: "keep row: qty == 1 || $other"
  variables: {other: 3}
  error: $other is a number

- title: A variable may switch a condition on or off, and PARSEBOOL reads quoted text
  input: {a: [x, z]}
  steps: |
    derive value: a == 'x' || $all as: 'all'
    derive value: a == 'x' || $none as: 'none'
    derive value: PARSEBOOL('y') as: 'read'
  variables: {all: 'yes', none: 0}
  output: {a: [x, z], none: [true, false], all: [true, true], read: [true, true]}
