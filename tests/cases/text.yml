- title: Letter case
  input: {city: [méxico D.F., OULU, null]}
  formulas:
    UPPER(city): [MÉXICO D.F., OULU, null]
    LOWER(city): [méxico d.f., oulu, null]
    PROPER(city): [México D.f., Oulu, null]

- title: Tidying
  input: {note: [" \"Café #1\"\t", "'a b'", '"open', null]}
  formulas:
    TRIM(note): ['"Café #1"', "'a b'", '"open', null]
    TRIMQUOTES(TRIM(note)): ['Café #1', a b, '"open', null]
    REMOVEWHITESPACE(note): ['"Café#1"', "'ab'", '"open', null]
    REMOVESYMBOLS(TRIM(note)): [Café 1, a b, open, null]
    TRANSLITERATE(TRIM(note)): ['"Cafe #1"', "'a b'", '"open', null]

- title: Trimming mixed white space
  input: {note: [plain, " a b ", " \t a\u00a0 ", "\u3000é\n", "  ", "~ "]}
  formulas:
    TRIM(note): [plain, a b, a, é, '', '~']

- title: Parts of text, by character
  input: {word: [naïve, ab, xyz, null], n: [3, 5, many, 1]}
  formulas:
    LEN(word): [5, 2, 3, null]
    LEFT(word, n): [naï, ab, null, null]
    RIGHT(word, n): [ïve, ab, null, null]
    SUBSTRING(word, 1, n): [aï, b, null, null]
    SUBSTRING(word, 2): [ïve, '', z, null]
    REPEAT(word, 2): [naïvenaïve, abab, xyzxyz, null]
    PAD(word, 4, '0'): [naïve, '00ab', '0xyz', null]
    PAD(word, n, '.', right): [naïve, ab..., null, null]
  findings: [1 value of n could not be read as an integer]

- title: A negative position is missing, and an end before the start is empty
  input: {word: [abc], n: [-1]}
  formulas:
    LEFT(word, n): [null]
    RIGHT(word, 0): ['']
    SUBSTRING(word, n, 2): [null]
    SUBSTRING(word, 2, 1): ['']

- title: Merged values
  input: {code: ['007', null], qty: [2, 3]}
  types: {qty: INT64}
  formulas:
    MERGE([code, qty], '-'): [007-2, '-3']
    MERGE([code, 'x']): [007x, x]

- title: Characters and their codes
  input: {code: [233, 55296, x, null], letter: [é, ab, '', null]}
  formulas:
    CHAR(code): [é, null, null, null]
    UNICODE(letter): [233, 97, null, null]

- title: Base64
  input: {plain: [né, a, null], coded: [bsOp, YQ, '!!']}
  formulas:
    BASE64ENCODE(plain): [bsOp, YQ==, null]
    BASE64ENCODE(plain, false): [bsOp, YQ, null]
    BASE64DECODE(coded): [né, a, null]
  findings: [1 value of coded could not be read as Base64]

- title: Text compared as text
  input: {a: ['10', Oak, null], b: ['9', oak, x]}
  formulas:
    EXACT(a, b): [false, false, false]
    EXACT(a, b, true): [false, true, false]
    STRINGLESSTHAN(a, b): [true, true, true]
    STRINGLESSTHANEQUAL(a, b, true): [true, true, true]
    STRINGGREATERTHAN(b, a, true): [true, false, true]
    STRINGGREATERTHANEQUAL(a, b): [false, false, false]

- title: A function that is left out says so
  steps: "derive value: DOUBLEMETAPHONE(row)"
  error: DOUBLEMETAPHONE is not supported

- title: Format text
  input: {name: [' ada LOVELACE ', null]}
  steps: |
    textformat col: name type: trimwhitespace
    textformat col: name type: propercase
  output: {name: [Ada Lovelace, null]}

- title: Every other format
  input: {a: [é b!, null], b: [é b!, x], c: [é b!, x], d: ['"q"', x], e: ['7', null], f: [Ab, x], g: [Ab, x]}
  steps: |
    textformat col: a type: removeaccents
    textformat col: b type: removesymbols
    textformat col: c type: removewhitespace
    textformat col: d type: trimquotes
    textformat col: e type: pad length: 3 text: '0'
    textformat col: a type: prefix text: '<'
    textformat col: e type: suffix text: '>'
    textformat col: f type: uppercase
    textformat col: g type: lowercase
  output: {a: [<e b!, null], b: [é b, x], c: [éb!, x], d: [q, x], e: [007>, null], f: [AB, X], g: [ab, x]}

- title: Merge columns and text
  input: {id: ['00420', null], part: [a, b], other: [x, y]}
  steps: "merge col: 'P',id,part with: '-' as: 'key'"
  output: {id: ['00420', null], part: [a, b], key: [P-00420-a, P--b], other: [x, y]}

- title: Replace every match
  input: {phone: [555-01-23, none, null]}
  steps: "replacepatterns col: phone on: '-' with: '' global: true"
  output: {phone: ['5550123', none, null]}

- title: Replace the first match, with groups
  input: {v: [a1.2 and 3.4, none, null]}
  steps: "replace col: v on: /(\\d)\\.(\\d)/ with: '$2:$1[$0]\\\\$'"
  output: {v: ['a2:1[1.2]$ and 3.4', none, null]}

- title: Replace within a context
  input: {a: ['x1 y1 x1', x], b: ['k=(secret) z', x], c: [abcdef, a], d: [Ab aB, x]}
  steps: |
    replacepatterns col: a on: `{digit}` start: 'x' with: '#' global: true
    replace col: b after: '(' before: ')' with: '*'
    replace col: c at: (1, 3) with: '_'
    replace col: d on: 'ab' with: 'z' global: true ignoreCase: true
  output: {a: ['x# y1 x#', x], b: ['k=(*) z', x], c: [a_def, a], d: [z z, x]}

- title: Replace outside quotes, in some rows, or where text is missing
  input: {a: ['1,"2,3",4', null], b: [xx, xx], c: [kept, null]}
  steps: |
    replace col: a on: ',' with: ';' global: true quote: '"'
    replace col: b on: 'x' with: 'y' row: ISMISSING([a])
    replacepatterns col: c on: `{start}{end}` with: 'none'
  output: {a: ['1;"2,3";4', null], b: [xx, yx], c: [kept, none]}

- title: Convert patterns
  input: {day: [2024/03/01, 01.03.2024, soon, null]}
  steps: |
    convertpattern col: day after: `{start}` before: `{end}`
      cases: [`({yyyy})/({mm})/({dd})`,'$1-$2-$3'], [`({dd}).({mm}).({yyyy})`,'$3-$2-$1']
  output: {day: ['2024-03-01', '2024-03-01', soon, null]}

- title: A column by example is its formula
  input: {name: [Ada King, null]}
  steps: "columnbyexample columns: name value: LEFT(name, 1) as: 'initial'"
  output: {name: [Ada King, null], initial: [A, null]}

- title: A column is no separator, and its name is not taken for one
  input: {a: [x], b: [y], sep: ['-']}
  steps: 'derive value: MERGE([a, b], sep)'
  error: not the column sep

- title: A column is no filler, and its name is not taken for one
  input: {a: [x], filler: ['0']}
  steps: 'derive value: PAD(a, 3, filler)'
  error: not the column filler

- title: A column is no replacement text
  input: {a: [x], b: [y]}
  steps: "replace col: a on: 'x' with: b"
  error: '`with:` Quoted text is needed here, not the column b'

- title: A column is no text to search for
  input: {a: [x], b: [x]}
  steps: 'filter col: a contains: b action: Keep'
  error: '`contains:` Quoted text is needed here, not the column b'

- title: A column is no text to fill with
  input: {a: [null], b: [y]}
  steps: 'replacemissing col: a with: custom text: b'
  error: '`text:` Quoted text is needed here, not the column b'

- title: A bare word is text if it names no column, or is sought in the names
  input: {a: [x], b: [y]}
  steps: |
    replace col: a on: x with: z
    rename type: findAndReplace on: b with: 'c'
  output: {a: [z], c: [y]}

- title: Positions take no search
  steps: "replace col: row on: '-' at: (0,1) with: '+'"
  error: '`at:` takes no `on:`'

- title: Trimming has no side
  steps: "textformat col: row type: trimwhitespace side: right"
  error: 'takes no `side:`'
