- title: A number chooses the cast for text
  input:
    qty: [9, 10, '10.0', ' 11 ', null, many]
  formulas:
    qty == 10: [false, true, true, false, null, false]
    qty != 10: [true, false, false, true, null, true]
    qty < 10: [true, false, false, false, null, null]
    qty <= 10: [true, true, true, false, null, null]
    qty > 10: [false, false, false, true, null, null]
    qty >= 10: [false, true, true, true, null, null]
    IN(qty, [9, 11]): [true, false, false, true, null, false]
  findings: [1 value of qty could not be read as a number]

- title: Text is compared exactly, and missing text equals empty text
  input:
    kind: [sale, Sale, '', null]
  formulas:
    kind == 'sale': [true, false, false, false]
    kind != 'sale': [false, true, true, true]
    kind == '': [false, false, true, true]
    IN(kind, ['Sale', 'refund']): [false, true, false, false]
    kind < 'a': [false, true, null, null]
    kind == null: [null, null, null, null]
  findings: [A comparison of kind with null is never true]

- title: Two columns of numbers are ordered as numbers
  input:
    low: [9, 100, 2.5, null]
    high: [10, 20, 2.50, 1]
  formulas:
    low < high: [true, false, false, null]
    low >= high: [false, true, true, null]

- title: Codes with leading zeros stay text
  input:
    branch: ['00420', '420']
  formulas:
    branch == '00420': [true, false]

- title: Long integers are told apart
  input:
    id: [9007199254740992, 9007199254740993]
  formulas:
    id == 9007199254740993: [false, true]
    id > 9007199254740992: [false, true]

- title: Only text in the form of a number is a number
  input:
    text: ['0x1F', '1_000', '1e3', '+5', '.5', inf, NaN, '1 2']
  formulas:
    text > 0: [null, null, true, true, true, null, null, null]

- title: A decimal comma is settled by the whole column
  input:
    price: ['1,234', '2,5', '1.000,75']
  formulas:
    price < 2: [true, false, false]
    price > 1000: [false, false, true]

- title: A thousands comma is settled by the whole column
  input:
    price: ['1,234', '2.5', '1,000,000']
  formulas:
    price > 1000: [true, false, true]

- title: A comma that could be either asks
  input:
    price: ['1,234', '12']
  steps: 'keep row: price > 100'
  error: could separate thousands or decimals

- title: Stored values meet text
  input:
    n: [1, 2, null]
    paid: [true, false, null]
    day: [2024-01-02, 2024-03-04, null]
  types: {n: INT64, paid: BOOL, day: DATE}
  formulas:
    n == '2': [false, true, null]
    n == '': [false, false, true]
    paid == 'yes': [true, false, null]
    day > '2024-02-01': [false, true, null]

- title: A date is no number
  input:
    day: [2024-01-02]
  types: {day: DATE}
  steps: 'keep row: day > 3'
  error: cannot be compared

- title: A code that looks like a number too large for a float is text
  input: {code: ['12e456', '7']}
  steps: 'settype col: code type: Integer'
  formulas:
    code == '12e456': [true, false]
