// Keyword documentation and snippets for completion and hover.

export const KEYWORD_HELP: ReadonlyMap<string, string> = new Map(
  Object.entries({
    title: 'Names the rule base.',
    input: 'Declares something that is observed.',
    output: 'Declares something that is concluded.',
    from: 'Gives the range of a number.',
    one: 'Lists labels that have no order.',
    ordered: 'Lists labels from lowest to highest.',
    unit: 'Shown beside every value.',
    required: 'With no value for this input, nothing that tests it is concluded.',
    terms: 'Names evenly spaced triangles, from lowest to highest.',
    rule: 'Starts a rule that has a name.',
    if: "Starts a rule's conditions.",
    then: "Starts a rule's conclusions.",
    and: 'Both must hold.',
    or: 'Either may hold.',
    not: 'Holds as far as what follows does not.',
    at: 'This term or label, or any beyond it.',
    unknown: 'Holds when the input has no value.',
    very: 'Stricter: the degree is squared.',
    somewhat: 'Looser: the square root of the degree.',
    extremely: 'Sharper: low degrees fall and high ones rise.',
    seldom: 'Flatter: degrees move towards a half.',
    with: "The rule's weight, from 0 to 1.",
    priority: 'Of the rules that fire, only those of the highest priority count.',
    because: 'Your reason or source for the rule.',
    confidence: "How far a learned rule is trusted, given each network's prediction.",
    otherwise: 'The conclusion when no rule fires, in place of interpolation.',
    case: 'An observation with the conclusions that you expect. It is checked as you type.',
    given: "The case's observation.",
    expect: 'What should be concluded.',
    within: 'How far from the expected number the conclusion may be.',
    status: 'How the conclusion should have been reached.',
    rises: 'The output should never fall as the input grows.',
    falls: 'The output should never rise as the input grows.',
    away: 'The direction holds on both sides of this term, as the input moves away from it.',
    set: 'Changes a setting.',
    network: "A learned predictor that rules' confidences are measured against.",
  }),
);

/** The two-word phrases of each keyword that never occurs alone. */
export const KEYWORD_PHRASES: ReadonlyMap<string, string[]> = new Map(
  Object.entries({
    one: ['one of'],
    at: ['at least', 'at most'],
    status: ['status of'],
    rises: ['rises with'],
    falls: ['falls with'],
    away: ['away from'],
  }),
);

export interface Snippet {
  keyword: string;
  label: string;
  /** `${1:text}` is a placeholder. */
  body: string;
}

export const SNIPPETS: readonly Snippet[] = [
  {
    keyword: 'rule',
    label: 'rule … if … then …',
    body: 'rule ${1:name}: if ${2:Input} is ${3:Term} then ${4:Output} is ${5:Term}',
  },
  { keyword: 'if', label: 'if … then …', body: 'if ${1:Input} is ${2:Term} then ${3:Output} is ${4:Term}' },
  ...['input', 'output'].flatMap((keyword) => [
    {
      keyword,
      label: `${keyword} … from … to …`,
      body: `${keyword} \${1:Name} from \${2:0} to \${3:100}\n  terms \${4:Low, Medium, High}`,
    },
    { keyword, label: `${keyword} … one of …`, body: `${keyword} \${1:Name} one of \${2:Yes, No}` },
    {
      keyword,
      label: `${keyword} … ordered …`,
      body: `${keyword} \${1:Name} ordered \${2:None, Some, Severe}`,
    },
  ]),
  {
    keyword: 'case',
    label: 'case … given … expect …',
    body: 'case "${1:name}": given ${2:Input} = ${3:0}\n  expect ${4:Output} is ${5:Term}',
  },
];
