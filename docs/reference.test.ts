// Parses each fragment of the language reference's tables inside a rule base, and compares the documented
// limits with `LIMITS`.
import { expect, test } from 'vitest';
import { SHAPES } from '../shared/fuzzy/shapes';
import { LIMITS } from '../shared/language/limits';
import { readRuleBase } from '../shared/language/read';
import { groupDigits } from '../shared/text/words';
import { getCodeSpans, readProjectFile, getTableRows } from './testing/pages';

const PAGE = 'docs/language.md';
const DECLARATIONS = `
  input Heat from -5 to 45 terms Cool, Mild, Hot
  input Rain from 0 to 30
  input Moisture from 0 to 60
  input Soil one of Clay, Loam
  input Stress ordered None, Some, Severe
  output Water from 0 to 40 terms Little, Plenty
  output Action ordered Wait, Irrigate
`;

const getErrors = (text: string) =>
  readRuleBase(text).problems.filter(({ severity }) => severity === 'error');
const getFragments = (heading: string) => getTableRows(PAGE, heading).flatMap(([cell]) => getCodeSpans(cell));

test.each<[string, (fragment: string) => string]>([
  ['Write', (fragment) => `output Y from 0 to 1 ${fragment.replace('…', 'input X from 0 to 1')}`],
  ['Clause', (clause) => `${DECLARATIONS} if Heat is Hot then Water = 1 ${clause}`],
  [
    'Condition',
    (fragment) => `${DECLARATIONS} if ${fragment.replace(/^[<>]=?$/, 'Heat $& 30')} then Water = 1`,
  ],
  ['Conclusion', (conclusion) => `${DECLARATIONS} if Heat is Hot then ${conclusion}`],
  ['Expectation', (expectation) => `${DECLARATIONS} case "a": given Heat = 1 ${expectation}`],
  ['Defuzzifier', (name) => `${DECLARATIONS} set defuzzifier = ${name}`],
  [
    'Value',
    (value) => {
      const completedValue = value.replace('triangle(…', 'triangle(1, 2, 3').replace('…', '1, 2, 3, 4');
      return `${DECLARATIONS} case "a": given ${value === 'Loam' ? 'Soil' : 'Heat'} = ${completedValue} expect Water = 1`;
    },
  ],
])('every fragment under "%s" parses', (heading, embedFragment) => {
  expect(getFragments(heading)).not.toEqual([]);
  for (const fragment of getFragments(heading))
    expect(getErrors(embedFragment(fragment)), fragment).toEqual([]);
});

test('every shape is documented, and is valid with the documented parameter count', () => {
  const shapeKinds = getFragments('Shape').map((synopsis) => {
    const [name, ...parameters] = synopsis.split(/[(,]/);
    const numbers = name === 'points' ? '(1, 0), (2, 1)' : parameters.map((_, index) => index + 1).join(', ');
    const { base, problems } = readRuleBase(`output Y from 0 to 9 T = ${name}${numbers && `(${numbers})`}`);
    expect(problems, synopsis).toEqual([]);
    return base!.variables[0].terms[0].shape.kind;
  });
  expect(shapeKinds.toSorted()).toEqual(Object.keys(SHAPES).toSorted());
});

test('every documented setting value is accepted', () => {
  const rows = getTableRows(PAGE, 'Setting').map(([name, values]) => ({
    name: getCodeSpans(name)[0],
    values,
  }));
  expect(rows).not.toEqual([]);
  for (const { name, values } of rows) {
    const referencedRow = values.startsWith('As ')
      ? rows.find((row) => row.name === getCodeSpans(values)[0])!
      : { values };
    const setting = name.startsWith('set ') ? name : `set ${name} =`;
    for (const value of referencedRow.values.includes('`') ? getCodeSpans(referencedRow.values) : ['0'])
      expect(getErrors(`${DECLARATIONS} ${setting} ${value}`), `${setting} ${value}`).toEqual([]);
  }
});

test('the inline statements in the language reference parse', () => {
  const statements = getCodeSpans(
    readProjectFile(PAGE)
      .replace(/^```.*?^```$/gms, '')
      .replace(/^\|.*/gm, ''),
  ).filter((code) => /^(?:set|expect) /.test(code));
  expect(statements).not.toEqual([]);
  for (const statement of statements) expect(getErrors(DECLARATIONS + statement), statement).toEqual([]);
});

test('the documented rule base limits equal LIMITS', () => {
  const { problems, ...sizes } = LIMITS;
  const documentedRows = getTableRows('docs/limits.md', 'What').slice(0, Object.keys(sizes).length);
  expect(documentedRows.map(([, limit]) => limit).toSorted()).toEqual(
    Object.values(sizes).map(groupDigits).toSorted(),
  );
  expect(readProjectFile('docs/limits.md')).toContain(`At most ${problems} errors`);
});
