- title: A filter does not take away what settles the decimal mark
  input: {x: ['1.250', '2,5'], k: [a, b]}
  steps: |
    keep row: k == 'a'
    derive value: x + 0 as: 'n'
    drop col: k
  output: {x: ['1.250'], n: [1250]}

- title: The rows that a filter kept settle it first
  input: {x: ['1.250', '0.5', '2,5', '3,5'], k: [a, a, b, b]}
  steps: |
    keep row: k == 'a'
    derive value: x * 4 as: 'n'
    drop col: k,x
  output: {n: [5, 2]}

- title: One stray comma does not make thousands of the rest
  input: {x: ['1.234', '2.500', '3.125', '2,5']}
  steps: 'derive value: x + 0'
  error: the point of '1.234' could separate thousands or decimals

- title: Two columns of numbers are equal by value, and two of codes by spelling
  input: {a: ['2.50', '10', '3', null], b: ['2.5', '10.0', '4', null], c: ['007', '1', '2', '3'], d: ['7', '1', '2', '4']}
  formulas:
    a == b: [true, true, false, true]
    a != b: [false, false, true, false]
    c == d: [false, true, true, false]

- title: The run tells when numbers are compared as text
  input: {m: ['08', '9', '100']}
  steps: "groupby value: MAX(m) type: agg as: 'top'"
  output: {top: ['9']}
  findings: [so it was compared as text]

- title: The run tells when stored strings of numbers are compared as text
  input: {m: ['99.99', '449.99', '5']}
  types: {m: STRING}
  steps: "groupby value: MAX(m), MIN(m) type: agg as: 'top', 'low'"
  output: {top: ['99.99'], low: ['449.99']}
  findings: ['m holds numbers as strings, so it was compared as text']

- title: The run tells when two columns of stored strings are compared as text
  input: {a: ['9', '10'], b: ['5', '5']}
  types: {a: STRING, b: STRING}
  formulas:
    a > b: [true, false]
  findings: [a holds numbers as strings]

- title: Stored strings give no warning beside numbers or quoted text
  input: {a: ['9', '10'], b: [5, 5]}
  types: {a: STRING, b: INT64}
  formulas:
    a > b: [true, true]
    a > '5': [true, false]
  findings: []

- title: Stored strings give no warning where their order as numbers is no other
  input: {code: ['08.5', '10', null, '09'], word: [b, a, c, '7']}
  types: {code: STRING, word: STRING}
  steps: "groupby value: MAX(code), MAX(word) type: agg as: 'code', 'word'"
  output: {code: ['10'], word: [c]}
  findings: []

- title: Stored strings give no warning if the recipe says that they are Strings
  input: {a: ['9', '10'], b: ['9', '10']}
  types: {a: STRING, b: STRING}
  steps: |
    settype col: a type: String
    groupby value: MAX(a), MAX(PARSESTRING(b)) type: agg as: 'a', 'b'
  output: {a: ['9'], b: ['9']}
  findings: []

- title: A computed number is written without the zeros that end its fraction, however long it is
  input:
    n: ['100.00', '10.50', '-0.05', '0.00', '-20.10', '1234567890123456789012.30', '1234567890123456789012.34']
  steps: |
    set col: n value: n * 1
    set col: n value: PARSESTRING(n)
  output:
    n: ['100', '10.5', '-0.05', '0', '-20.1', '1234567890123456789012.3', '1234567890123456789012.34']

- title: What a look at a column shows does not make a fraction an Integer
  input: {n: ['2.5', null, '10', '9.0']}
  steps: |
    derive value: n * 2 as: 'twice'
    settype col: n type: Integer
    sort order: n
  output: {n: ['9.0', '10', '2.5', null], twice: [18, 20, 5, null]}

- title: A column that was all plain numbers is read anew under another decimal mark
  input: {n: ['1.250', '2.500']}
  steps: |
    derive value: n + 1 as: 'point'
    settype col: n type: Float decimalMark: ','
    derive value: n + 1 as: 'comma'
  output: {n: ['1.250', '2.500'], comma: [1251, 2501], point: [2.25, 3.5]}

- title: Each of many columns is read by its own values
  input:
    kept: [yes, yes, no]
    a: ['1', '2', '0']
    b: ['1', '2', '0']
    c: ['1', '2', '0']
    d: ['1', '2', '0']
    e: ['1', '2', '0']
    f: ['1', '2', '0']
    g: ['1', '2', '0']
    h: ['1', '2', '0']
    tenths: ['0.1', '-0.7', '0']
    comma: ['1,5', '2', '0']
    gaps: [null, '007', '0']
    none: [null, null, '0']
    thousands: ['1.250', '2.500', '2,5']
    long: ['12345678901234567890', '1', '0']
    word: ['4', many, '0']
    spaced: [' 5', '1,200.25', '0']
    last: ['3', '4', '0']
  steps: |
    keep row: kept == 'yes'
    set col: a~last value: $col * 3
    drop col: kept~h
  output:
    tenths: [0.3, -2.1]
    comma: [4.5, 6]
    gaps: [null, 21]
    none: [null, null]
    thousands: [3750, 7500]
    long: [37037036703703703670, 3]
    word: [12, null]
    spaced: [15, 3600.75]
    last: [9, 12]
