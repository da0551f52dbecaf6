import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Conclusion } from '../../inference/conclusion';
import type { TextEdit } from '../../problem';
import { collectPropositions, type Condition } from '../../rule-base';
import { extractComments } from '../syntax/lexer';
import { arbitraryRuleBase, createLayoutArbitrary } from '../testing/arbitrary-rule-base';
import { ACTION, DECLARATIONS, HEAT, parseWithoutSources, MOISTURE, SOIL, WATER } from '../testing/texts';
import { addCase } from './cases';
import { parseEditableDocument } from './editable-document';
import { applyEdits } from './text-edits';
import { setConsequent, setCondition } from './rule-operands';
import { addRule, deleteRule, setPriority } from './rules';
import { setSetting } from './settings';
import { declareTerms, setTermShape } from './terms';

const createIsCondition = (variable: number, term: number): Condition => ({ kind: 'is', variable, term });
const createTriangle = (...parameters: number[]) => ({ kind: 'triangle' as const, parameters });
const waitConsequent = { kind: 'term', output: ACTION, term: 0 } as const;
const RULE = 'if Moisture is Dry and Soil is Clay then Water is Little';

function applyAndValidate(text: string, createEdits: (text: string) => TextEdit[]) {
  const result = applyEdits(text, createEdits(text));
  parseWithoutSources(result);
  return result;
}

describe('an edit', () => {
  it.each<[string, string, (text: string) => TextEdit[], string]>([
    [
      'changes a condition',
      RULE,
      (text) => setCondition(text, 0, SOIL, createIsCondition(SOIL, 2)),
      RULE.replace('Clay', '"Coarse sand"'),
    ],
    [
      'adds a condition in declaration order',
      RULE,
      (text) => setCondition(text, 0, HEAT, createIsCondition(HEAT, 2)),
      RULE.replace('and', 'and Heat is Hot and'),
    ],
    [
      'removes the first condition',
      RULE,
      (text) => setCondition(text, 0, MOISTURE, null),
      'if Soil is Clay then Water is Little',
    ],
    [
      'keeps the comment between two conditions',
      'if Moisture is Dry # why\n  and Soil is Clay then Water is Little',
      (text) => setCondition(text, 0, SOIL, null),
      'if Moisture is Dry # why\n   then Water is Little',
    ],
    [
      'replaces both ends of a range',
      'if Heat > 1 and Soil is Clay and Heat < 9 then Water is Little',
      (text) => setCondition(text, 0, HEAT, createIsCondition(HEAT, 0)),
      'if Heat is Cool and Soil is Clay then Water is Little',
    ],
    [
      'parenthesises an or before adding a condition',
      'if Soil is Clay or Soil is Loam then Water is Little',
      (text) => setCondition(text, 0, HEAT, createIsCondition(HEAT, 0)),
      'if (Soil is Clay or Soil is Loam) and Heat is Cool then Water is Little',
    ],
    [
      'adds a conclusion',
      `${RULE} with 0.5`,
      (text) => setConsequent(text, 0, ACTION, waitConsequent),
      `${RULE} and Action is Wait with 0.5`,
    ],
    [
      'removes a conclusion',
      `${RULE} and Action is Wait`,
      (text) => setConsequent(text, 0, ACTION, null),
      RULE,
    ],
    [
      'sets a priority',
      `${RULE}\n  because "x"`,
      (text) => setPriority(text, 0, 2),
      `${RULE} priority 2\n  because "x"`,
    ],
    ['clears a priority', `${RULE} priority 2 # x`, (text) => setPriority(text, 0, 0), `${RULE} # x`],
    [
      'deletes a rule and preserves its comments',
      `# a\n${RULE} # b\n  because "x"\n# c`,
      (text) => deleteRule(text, 0),
      '# a\n# b\n# c',
    ],
    [
      'appends a rule with a unique name',
      `rule a: ${RULE} # x\n\ncase: given Heat = 1`,
      (text) =>
        addRule(text, {
          name: 'A',
          condition: createIsCondition(HEAT, 0),
          consequents: [waitConsequent],
          weight: 1,
          priority: 0,
        }),
      `rule a: ${RULE} # x\nrule A_2: if Heat is Cool then Action is Wait\n\ncase: given Heat = 1`,
    ],
    [
      'changes a setting',
      'SET Closest = 3 # x',
      (text) => setSetting(text, 'closest', 4),
      'SET Closest = 4 # x',
    ],
    [
      'adds a setting',
      'set and = product',
      (text) => setSetting(text, 'and', 'min', WATER),
      'set and = product\nset and Water = min',
    ],
    [
      'clears a setting',
      `set weight Heat = 1\n${RULE}`,
      (text) => setSetting(text, 'weight', undefined, HEAT),
      RULE,
    ],
    [
      'adds a case after the last expectation',
      'case "kept 1": given Heat = 1\n  expect Action is Wait\n',
      (text) =>
        addCase(text, [5], [{ output: waitConsequent.output, value: waitConsequent.term } as Conclusion]),
      'case "kept 1": given Heat = 1\n  expect Action is Wait\n\ncase "kept 2": given Moisture = 5\n  expect Action is Wait\n',
    ],
  ])('%s', (_, before, createEdits, expected) => {
    expect(applyAndValidate(DECLARATIONS + before, createEdits)).toBe(DECLARATIONS + expected);
    const toCrlfDocument = (text: string) => (DECLARATIONS + text).replaceAll('\n', '\r\n');
    expect(applyAndValidate(toCrlfDocument(before), createEdits)).toBe(toCrlfDocument(expected));
  });

  it('changes a shape in place, and expands a `terms` clause to change one of its terms', () => {
    expect(
      applyAndValidate(DECLARATIONS, (text) => setTermShape(text, MOISTURE, 1, createTriangle(1, 2, 3))),
    ).toBe(DECLARATIONS.replace('22, 30, 38', '1, 2, 3'));
    expect(
      applyAndValidate(DECLARATIONS, (text) => setTermShape(text, HEAT, 1, createTriangle(1, 2, 3))),
    ).toContain(
      '45\n  Cool = triangle(-5, -5, 20)\n  Mild = triangle(1, 2, 3)\n  Hot  = triangle(20, 45, 45)\ninput Soil',
    );
  });

  it('rounds expanded terms so that adjacent terms still share their vertices', () => {
    const evenTermsText = 'output Heat from -10 to 15 terms A, B, C, D';
    expect(
      applyAndValidate(evenTermsText, (text) => setTermShape(text, 0, 0, createTriangle(-10, -10, 0.12345))),
    ).toContain(
      'A = triangle(-10, -10, 0.12345)\n  B = triangle(-10, -1.67, 6.67)\n  C = triangle(-1.67, 6.67, 15)',
    );
  });

  it('aligns a new term with the existing terms', () => {
    expect(
      applyAndValidate(DECLARATIONS, (text) =>
        declareTerms(parseEditableDocument(text), [
          { variable: MOISTURE, term: { name: 'Damp', shape: createTriangle(1, 2, 3) } },
        ]),
      ),
    ).toContain('60, 60)\n  Damp  = triangle(1, 2, 3)\n');
  });

  it.each<[string, (text: string) => TextEdit[]]>([
    ['at least one conclusion', (text) => setConsequent(text, 0, WATER, null)],
    ['grouped with other inputs', (text) => setCondition(text, 0, HEAT, null)],
    [
      'already',
      (text) =>
        declareTerms(parseEditableDocument(text), [
          { variable: HEAT, term: { name: 'hot', shape: createTriangle(1, 2, 3) } },
        ]),
    ],
    ['low to high', (text) => setTermShape(text, HEAT, 0, createTriangle(3, 2, 1))],
    ['holds nowhere', (text) => setTermShape(text, HEAT, 0, createTriangle(50, 51, 52))],
    ['has errors', (text) => deleteRule(`${text} if`, 0)],
  ])('is rejected: %s', (reason, createEdits) => {
    expect(() => createEdits(`${DECLARATIONS}if Heat is Hot or Soil is Clay then Water is Little`)).toThrow(
      reason,
    );
  });

  it('changes only its target and preserves every comment, for any layout', async () => {
    const property = fc.property(arbitraryRuleBase.chain(createLayoutArbitrary), (text) => {
      const ruleBase = parseWithoutSources(text);
      fc.pre(ruleBase.rules.length > 0);
      const [firstRule, ...otherRules] = ruleBase.rules;
      const unknownCondition: Condition = { kind: 'unknown', variable: 0 };
      const antecedentVariables = collectPropositions(firstRule.condition).map(({ variable }) => variable);
      const expectRules = (createEdits: (text: string) => TextEdit[], rules: unknown[]) => {
        const result = applyEdits(text, createEdits(text));
        expect(parseWithoutSources(result)).toEqual({ ...ruleBase, rules });
        expect(extractComments(result)).toEqual(extractComments(text));
      };
      expectRules((text) => deleteRule(text, 0), otherRules);
      expectRules((text) => setPriority(text, 0, 0), [{ ...firstRule, priority: 0 }, ...otherRules]);
      expectRules(
        (text) => addRule(text, { ...firstRule, name: undefined }),
        [...ruleBase.rules, { ...firstRule, name: undefined }],
      );
      if (antecedentVariables.every((variable) => variable === 0)) {
        expectRules(
          (text) => setCondition(text, 0, 0, unknownCondition),
          [{ ...firstRule, condition: unknownCondition }, ...otherRules],
        );
      }
    });
    await fc.assert(property, { seed: 4, numRuns: 60, endOnFailure: true });
  });
});
