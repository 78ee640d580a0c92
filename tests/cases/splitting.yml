- title: Split at a delimiter
  input: {key: [a-b-c-d, a, -b, null]}
  steps: "split col: key on: '-' limit: 2"
  output: {key1: [a, a, null, null], key2: [b, null, b, null], key3: [c-d, null, null, null]}

- title: Split at a pattern, outside quotes
  input: {line2: ['a  "b c" d  e', 'a  b'], line1: [x, y]}
  steps: "splitpatterns col: line2 type: on on: /\\s+/ limit: 2 quote: '\"'"
  output: {line3: [a, a], line4: ['"b c"', b], line5: [d  e, null], line1: [x, y]}

- title: Split at positions
  input: {code: [AB1234x, A, null]}
  steps: "splitpositions col: code positions: 2,6 as: 'letters','digits','rest'"
  output: {letters: [AB, A, null], digits: ['1234', null, null], rest: [x, null, null]}

- title: Split in the other ways
  input: {a: ['x:y=z:w', x], b: [abcde, a], c: [abcde, a], d: ['l<m>r', l]}
  steps: |
    split col: a delimiters: ':','='
    split col: b every: 2 limit: 2
    split col: c at: (1, 3)
    split col: d from: '<' to: '>'
  output:
    {a1: [x, x], a2: [y, null], a3: ['z:w', null], b1: [ab, a], b2: [cd, null], b3: [e, null],
     c1: [a, a], c2: [de, null], d1: [l, l], d2: [r, null]}

- title: A delimiter cannot be empty
  steps: "split col: row on: /x*/"
  error: must match at least one character

- title: Split into rows
  input: {id: [1, 2], lines: ['a;"b;c";;d;', null]}
  steps: "splitrows col: lines on: ';' quote: '\"'"
  output: {id: ['1', '1', '1', '1', '2'], lines: [a, '"b;c"', null, d, null]}

- title: Extract matches
  input: {note: [3 of 12, none, null]}
  steps: "extract col: note on: `{digit}+` limit: 2"
  output: {note: [3 of 12, none, null], note1: ['3', null, null], note2: ['12', null, null]}

- title: Extract between delimiters
  input: {number: [US-D706211-S, US, null]}
  steps: "extractbetweendelimiters col: number start: '-' end: '-' as: 'id'"
  output: {number: [US-D706211-S, US, null], id: [D706211, null, null]}

- title: Extract with a preset
  input: {url: ['/p?size=-1.5&tag=new#x', null]}
  steps: |
    extractpatterns col: url type: numbers as: 'size'
    extractpatterns col: url type: queryStrings limit: 2 as: 'first','second'
  output: {url: ['/p?size=-1.5&tag=new#x', null], first: ['-1.5', null], second: [new, null], size: ['-1.5', null]}

- title: Extract by its ends, by position, and outside quotes
  input: {t: ['a "1" <2> b']}
  steps: |
    extract col: t from: '<' to: '>' as: 'ends'
    extract col: t after: '> ' as: 'tail'
    extract col: t before: ' ' as: 'head'
    extract col: t at: (2, 5) as: 'span'
    extract col: t on: `#` quote: '"' as: 'bare'
    drop col: t
  output: {bare: ['2'], span: ['"1"'], head: [a], tail: [b], ends: [<2>]}

- title: Extract a list
  input: {tags: ['red, dark blue,,x', null]}
  steps: |
    extractlist col: tags on: `{alpha}+` as: 'words'
    extractlist col: tags on: /\S.*/ delimiter: ',' as: 'parts'
  output:
    tags: ['red, dark blue,,x', null]
    parts: [[red, dark blue, x], []]
    words: [[red, dark, blue, x], []]

- title: Extract keys and values
  input: {pairs: ['a=1;b=say "hi";c=', none, null]}
  steps: "extractkv col: pairs key: `{alpha}+` valueafter: '=' delimiter: ';' as: 'map'"
  output:
    pairs: ['a=1;b=say "hi";c=', none, null]
    map: ['{"a":"1","b":"say \"hi\"","c":""}', '{}', null]

- title: Count matches
  input: {word: [Banana, x, null]}
  steps: "countpattern col: word on: 'AN' ignoreCase: true"
  output: {word: [Banana, x, null], countpattern_word: [2, 0, 0]}

- title: Delimiters in turn pass over quoted text
  input: {t: ['a-"p;q";z', '"a-b"', '"a-b"-c', '-b;c', null]}
  steps: |
    split col: t delimiters: '-',';' quote: '"'
  output:
    t1: [a, '"a-b"', '"a-b"', null, null]
    t2: ['"p;q"', null, c, b, null]
    t3: [z, null, null, c, null]

- title: A delimiter with text before it passes over quoted text
  input: {t: ['"x-1"x-2', '"x-1"']}
  steps: |
    split col: t on: '-' after: 'x' quote: '"'
  output: {t1: ['"x-1"x', '"x-1"'], t2: ['2', null]}

- title: A split does not ignore `from` beside `on`
  input: {t: [a-b]}
  steps: "split col: t on: '-' from: 'a'"
  error: it takes no `from:` or `to:`

- title: Positions past a thousand, as in a wide fixed-width record
  input: {t: [abcde]}
  steps: |
    set col: t value: MERGE([REPEAT('.', 1200), t])
    extract col: t at: (1201,1204) as: 'field'
    extract col: t at: (1203,10000) as: 'rest'
    replace col: t at: (0,1202) with: ''
  output: {t: [cde], rest: [de], field: [bcd]}

- title: Positions have a limit
  input: {t: [abcde]}
  steps: "extract col: t at: (0,10001)"
  error: reaches position 10,000

- title: A split cuts in one way
  steps: "split col: row on: '-' positions: 1"
  error: 'Give `on:` or `positions:`, but not both'

- title: Positions take no limit
  steps: "split col: row positions: 2, 4 limit: 1"
  error: '`positions:` takes no `limit:`'

- title: Delimiters in turn take no limit
  steps: "split col: row delimiters: '-' limit: 3"
  error: '`delimiters:` takes no `limit:`'

- title: A stretch takes no limit
  steps: "split col: row at: (1, 3) limit: 2"
  error: '`at:` takes no `limit:`'

- title: A limit may agree with the positions
  input: {t: [abcdef]}
  steps: "split col: t positions: 2, 3 limit: 2"
  output: {t1: [ab], t2: [c], t3: [def]}

- title: A split by length heeds no quotes
  steps: |
    split col: row every: 2 quote: '"'
  error: '`every:` takes no `quote:`'

- title: Positions have no letter case
  steps: "split col: row positions: 2 ignoreCase: true"
  error: '`positions:` takes no `ignoreCase:`'

- title: Parts have a length
  steps: "split col: row every: 0"
  error: '`every:` is 1 character or more'

- title: A preset takes no pattern
  steps: "extract col: row type: numbers on: '-'"
  error: '`type: numbers` takes no `on:`'

- title: A start is not a position
  steps: "extract col: row start: 0 end: 2"
  error: 'For positions, use `at: (2, 5)`'
