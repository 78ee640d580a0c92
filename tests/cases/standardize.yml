- title: Listed values are replaced, and others stay
  input:
    deposit: ['no', 'yes', 'No', null, '3']
  steps: "standardize col: deposit mapping: ['no','1'], ['yes','2']"
  output:
    deposit: ['1', '2', 'No', null, '3']

- title: Missing values can be mapped, and mapped to
  input:
    state: [NA, null, CA]
  steps: "standardize col: state mapping: ['NA',null], ['','unknown']"
  output:
    state: [null, unknown, CA]

- title: A value cannot go two ways
  input:
    state: [NA]
  steps: "standardize col: state mapping: ['NA','a'], ['NA','b']"
  error: "'NA' is mapped twice"

- title: A number that stands for text keeps its spelling
  input: {code: ['007', '7']}
  steps: 'standardize col: code mapping: [007,00]'
  output: {code: ['00', '7']}
