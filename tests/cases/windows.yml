- title: Sort numbers by value, then mismatched, then missing
  input: {n: [10, null, 9, many, -1, 2.5, 3]}
  steps: "sort order: n"
  output: {n: ['-1', '2.5', '3', '9', '10', many, null]}

- title: Sort text without case, descending, with ties in their own order
  input: {name: [b, null, C, B, a], row: [1, 2, 3, 4, 5]}
  steps: "sort order: -name"
  output: {name: [null, C, b, B, a], row: ['2', '3', '1', '4', '5']}

- title: A window over each group
  input: {store: [a, b, a, a], day: [3, 1, 1, 2], qty: [30, 5, 10, null]}
  steps: "window value: ROWNUMBER(),ROLLINGSUM(qty) group: store order: day"
  output:
    {store: [a, b, a, a], day: ['3', '1', '1', '2'], qty: ['30', '5', '10', null],
     window: [3, 1, 1, 2], window1: [40, 5, 10, 10]}

- title: Ranks
  input: {score: [7, 9, 9, null]}
  steps: "window value: RANK(),DENSERANK() order: score as: 'rank','dense'"
  output: {score: ['7', '9', '9', null], rank: [1, 2, 2, 4], dense: [1, 2, 2, 3]}

- title: Neighbours
  input: {x: [null, a, null, b]}
  formulas:
    PREV(x, 1): [null, null, a, null]
    NEXT(x, 2): [null, b, null, null]
    FILL(x): [null, a, a, b]
    FILL(x, 0, 1): [a, a, b, b]

- title: Keep the first row of each group, in one step
  input: {id: [1, 2, 1], who: [z, y, a]}
  steps: "filter type: custom rowType: multiple row: ROWNUMBER() == 1 group: id order: who action: Keep"
  output: {id: ['2', '1'], who: [y, a]}

- title: Filters by position
  input: {n: [a, b, c, d, e, f, g]}
  steps: |
    filter type: top top: 6 action: Keep
    filter type: range start: 2 end: 3 action: Delete
    filter type: interval interval: 2 action: Keep
  output: {n: [a, e]}

- title: Rolling statistics
  input: {x: [1, 3, many, null, 3]}
  digits: 4
  formulas:
    ROLLINGAVERAGE(x, 1): [1, 2, 3, null, 3]
    ROLLINGSUM(x, 0, 1): [4, 3, null, 3, 3]
    ROLLINGMIN(x): [1, 1, 1, 1, 1]
    ROLLINGMAX(x): [1, 3, 3, 3, 3]
    ROLLINGMODE(x): [1, 1, 1, 1, 3]
    ROLLINGCOUNTA(x): [1, 2, 3, 3, 4]
    ROLLINGSTDEV(x, 1): [0, 1, 0, null, 0]
    ROLLINGVAR(x, 1): [0, 1, 0, null, 0]
    ROLLINGSTDEVSAMP(x, 1): [null, 1.414, null, null, null]
    ROLLINGVARSAMP(x, 1): [null, 2, null, null, null]
    ROLLINGKTHLARGEST(x, 2): [null, 1, 1, 1, 3]
    ROLLINGKTHLARGESTUNIQUE(x, 2): [null, 1, 1, 1, 1]
    ROLLINGLIST(x, 10, 1, 0): [['1'], ['1', '3'], ['3', many], [many], ['3']]

- title: Rolling dates
  input: {d: ['2024-03-01', 'Jan 5, 2024', soon, null]}
  formulas:
    ROLLINGMINDATE(d): [2024-03-01, 2024-01-05, 2024-01-05, 2024-01-05]
    ROLLINGMAXDATE(d, 1): [2024-03-01, 2024-03-01, 2024-01-05, null]
    ROLLINGMODEDATE(d): [2024-03-01, 2024-01-05, 2024-01-05, 2024-01-05]
    ROLLINGKTHLARGESTDATE(d, 2): [null, 2024-01-05, 2024-01-05, 2024-01-05]
    ROLLINGKTHLARGESTUNIQUEDATE(d, 1): [2024-03-01, 2024-03-01, 2024-03-01, 2024-03-01]

- title: Sessions
  input: {at: ['2024-01-01 10:00:00', '2024-01-01 10:30:00', null, '2024-01-01 11:01:00']}
  formulas:
    SESSION(at, 30, minute): [1, 1, null, 2]

- title: The run tells when stored strings of signed numbers are sorted as text
  input: {m: ['-2', '-1']}
  types: {m: STRING}
  steps: 'sort order: m'
  output: {m: ['-1', '-2']}
  findings: [so it was compared as text]

- title: Sort keys may be in quotes or in brackets
  input: {a: [x, y, x], n: [1, 2, 3]}
  steps: "sort order: ['a', -'n']"
  output: {a: [x, x, y], n: ['3', '1', '2']}
