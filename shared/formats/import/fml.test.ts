import { expect, it } from 'vitest';
import {
  importAndCompile,
  importSampleFile,
  captureInputError,
  readSampleFile,
  computeExpectedSpeed,
} from '../testing/import-helpers';

const importFmlSample = (changes: Record<string, string>) => importSampleFile('fan.xml', changes);
const FAST_CLAUSE = '<clause><variable>Speed</variable><term>fast</term></clause>';
const COOL_TERM = '<fuzzyTerm name="cool"><leftLinearShape param1="10" param2="20"/>';

it('reads entities, units, a default value, namespace prefixes and any letter case', async () => {
  const source = readSampleFile('fan.xml', {
    'name="fan"': 'name="R&amp;D &#233;"',
    'type="input"': 'scale="°C"',
    'type="output"': 'type="OUTPUT" defaultValue="1"',
  });
  const { ruleBase, computeOutputValue } = await importAndCompile(
    source.replace(/<(\/?)fuzzy/g, '<$1fml:Fuzzy'),
    'a.fml',
  );
  expect([ruleBase.title, ruleBase.variables[0].unit, computeOutputValue(20, 0)]).toEqual(['R&D é', '°C', 1]);
});

it('keeps a half Gaussian at membership 1 on its open side', async () => {
  const { computeOutputValue } = await importFmlSample({
    [COOL_TERM]: '<fuzzyTerm name="cool"><leftGaussianShape param1="25" param2="5"/>',
  });
  expect(computeOutputValue(22, 0)).toBeCloseTo(computeExpectedSpeed(1, 0.1), 6);
  expect(computeOutputValue(30, 0)).toBeCloseTo(computeExpectedSpeed(Math.exp(-0.5), 0.5), 6);
});

it('negates each use of a complemented curve', async () => {
  const { computeOutputValue, text } = await importFmlSample({
    [COOL_TERM]: '<fuzzyTerm name="cool" complement="true"><gaussianShape param1="25" param2="5"/>',
  });
  expect(text).toContain('Heat is not "opposite of cool"');
  expect(computeOutputValue(30, 0)).toBeCloseTo(computeExpectedSpeed(1 - Math.exp(-0.5), 0.5), 6);
});

it('gives a complement 0 where its shape is 1, including at vertical edges', async () => {
  const importComplement = (shape: string) =>
    importFmlSample({ [COOL_TERM]: `<fuzzyTerm name="cool" complement="true">${shape}` });
  const shoulder = await importComplement('<trapezoidShape param1="0" param2="0" param3="10" param4="20"/>');
  expect(shoulder.text).toContain('cool = trapezoid(10, 20, 40, 40)');
  const { computeConclusions } = await importComplement('<rectangularShape param1="5" param2="10"/>');
  expect([4, 5].map((heat) => computeConclusions(heat, 0)[0].status === 'matched')).toEqual([true, false]);
});

it('samples a term that is defined in terms of others', async () => {
  const mild = '<fuzzyTerm name="mild"><triangularShape param1="10" param2="20" param3="30"/></fuzzyTerm>';
  const unionDefinition =
    '<circularDefinition><or t-conorm="BSUM"><termName>cool</termName><termName>mild</termName></or></circularDefinition>';
  const { text } = await importFmlSample({
    '<fuzzyTerm name="hot">': `${mild}<fuzzyTerm name="both">${unionDefinition}</fuzzyTerm><fuzzyTerm name="hot">`,
  });
  expect(text).toContain('both = trapezoid(0, 0, 20, 30)');
});

it('inlines the condition of an aggregated variable', async () => {
  const formatClause = (variable: string, term: string) =>
    `<clause><variable>${variable}</variable><term>${term}</term></clause>`;
  const air = `<aggregatedFuzzyVariable name="Air"><aggregatedFuzzyTerm name="odd"><or>${formatClause('Heat', 'cool')}${formatClause('Damp', 'wet')}</or></aggregatedFuzzyTerm></aggregatedFuzzyVariable>`;
  const { text } = await importFmlSample({
    [formatClause('Heat', 'cool')]: formatClause('Air', 'odd'),
    '</knowledgeBase>': `${air}</knowledgeBase>`,
  });
  expect(text).toContain('calm: if (Heat is cool or Damp is wet) and Damp is dry');
});

it('converts an else branch to a separate rule', async () => {
  expect(
    (await importFmlSample({ '</then>': `</then><else>${FAST_CLAUSE}</else>` })).computeOutputValue(12, 0),
  ).toBeCloseTo(computeExpectedSpeed(0.8, 0.2), 6);
});

it('reads the first value of a TSK term as its constant', async () => {
  const terms =
    '<tskTerm name="slow" order="1"><tskValue>1</tskValue><tskValue>2</tskValue><tskValue>0.5</tskValue></tskTerm><tskTerm name="fast" order="0"><tskValue>8</tskValue></tskTerm>';
  const source = readSampleFile('fan.xml')
    .replace(
      /<fuzzyVariable name="Speed"[^]*?<\/fuzzyVariable>/,
      `<tskVariable name="Speed" type="output">${terms}</tskVariable>`,
    )
    .replaceAll('mamdaniRuleBase', 'tskRuleBase');
  expect((await importAndCompile(source, 'a.xml')).computeOutputValue(15, 75)).toBeCloseTo(
    (0.5 * 68.5 + 0.25 * 8) / 0.75,
    9,
  );
});

it.each([
  [{ 'modifier="not"': 'modifier="extremely"' }, /^34: Lacuna has no hedge like FML's "extremely"/],
  [
    { [FAST_CLAUSE]: FAST_CLAUSE.replace('<clause', '<clause modifier="very"') },
    /^30: JFML ignores the modifier/,
  ],
  [{ 'name="clammy"': 'name="clammy" andMethod="PROD"' }, /^32: This rule needs product/],
  [{ '<leftLinearShape': '<customShape' }, /^5: .*"customShape"/],
  [{ '<term>dry': '<term>arid' }, /^21: Damp has no term "arid"/],
  [{ '</antecedent>': '' }, /^24: This is not well-formed XML/],
])('rejects %j with its line number', async (changes, message) => {
  expect(await captureInputError(importFmlSample(changes))).toMatch(message);
});
