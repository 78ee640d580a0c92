- title: Name the values of a column
  input: {code: [1, 2, 3, null, x], item: [a, b, c, d, e]}
  steps: "case condition: columnConditions col: code colCases: [1,'new'], [2,'used'] default: 'other' as: 'state'"
  output:
    code: ['1', '2', '3', null, x]
    state: [new, used, other, other, other]
    item: [a, b, c, d, e]

- title: The first true condition wins, and with no default the rest is missing
  input: {n: [20, 5, 0, null, many]}
  steps: "case condition: customConditions cases: [n > 10,2], [n > 1,1] as: 'size'"
  output: {n: ['20', '5', '0', null, many], size: [2, 1, null, null, null]}

- title: If, then, else
  input: {n: [2, 0, null]}
  steps: "case condition: ifThenElse if: n > 1 then: 'some' else: 'none'"
  output: {n: ['2', '0', null], column1: [some, none, none]}

- title: Cases need their column
  steps: "case condition: columnConditions colCases: [1,'a']"
  error: '`case` needs `col:` and `colCases:`'

- title: Fill missing values with text
  input: {zip: ['', '87110', null]}
  steps: "replacemissing col: zip with: custom text: 'T12'"
  output: {zip: [T12, '87110', T12]}

- title: Fill missing values from the column
  input:
    a: [x, '', y, null]
    b: [null, x, '', null]
    c: [1, null, 4, many]
    d: [1, null, 4, 2]
    e: [y, x, y, null]
    g: [1, 1, 2, 2]
  steps: |
    replacemissing col: a with: null
    replacemissing col: b with: lastValue
    replacemissing col: c with: average
    replacemissing col: d with: sum group: g
    replacemissing col: e with: mode
    drop col: g
  output:
    a: [x, null, y, null]
    b: [null, x, x, x]
    c: ['1', '2.5', '4', many]
    d: ['1', '1', '4', '2']
    e: [y, x, y, y]

- title: Custom needs its text
  steps: 'replacemissing col: row with: custom'
  error: go together

- title: A formula to fill with belongs in IFMISSING
  input: {price: [1, null]}
  steps: 'replacemissing col: price with: AVERAGE(price)'
  error: IFMISSING($col, AVERAGE(price))

- title: Nor is a formula the text to fill with
  input: {price: [1, null]}
  steps: 'replacemissing col: price with: custom text: AVERAGE(price)'
  error: IFMISSING($col, AVERAGE(price))

- title: Replace values that are not of a type
  input: {qty: [2, many, null]}
  steps: "replacemismatched col: qty type: Integer with: custom text: '0'"
  output: {qty: ['2', '0', null]}

- title: Only valid values count towards a replacement
  input: {a: [1, 2, 3, x, null], b: [1, x, y, 4, null], c: [1, 3, 9.5, x, null]}
  steps: |
    replacemismatched col: a with: null
    replacemismatched col: b type: Integer with: lastValue
    replacemismatched col: c type: Integer with: average
  output:
    a: ['1', '2', '3', null, null]
    b: ['1', '1', '1', '4', null]
    c: ['1', '3', '2', '2', null]
  findings: []

- title: A case has one default
  steps: "case if: row > 1 then: 1 else: 2 default: 3"
  error: 'Give `else:` or `default:`'

- title: Text has no mismatched values to replace
  input: {qty: [2, many, few]}
  steps: "replacemismatched col: qty text: '0'"
  output: {qty: ['2', many, few]}
  findings: ['qty is text, so nothing in it is mismatched']

- title: A case may list several values
  input: {code: [a, b, c]}
  steps: "case col: code colCases: [['a','c'],'odd'] default: 'even' as: 'kind'"
  output: {code: [a, b, c], kind: [odd, even, odd]}
