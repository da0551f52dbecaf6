import * as fc from 'fast-check';
import { compile } from '../../inference/model';
import { readRuleBase } from '../../language/read';
import { getRuleName } from '../../rule-base';
import { audit } from '../audit';
import type { AuditQuickFix } from '../finding';
import { getQuickFixEdits } from '../quick-fixes';
import { applyEdits } from '../../language/edits/text-edits';

/** Parses and compiles `text`. Throws with the problems and the text if it has errors. */
export function compileAuditModel(text: string) {
  const { base, problems } = readRuleBase(text);
  if (!base)
    throw new Error(`${problems.map(({ line, message }) => `${line}: ${message}`).join('\n')}\n${text}`);
  return compile(base);
}

/** Audits `text` and returns the findings that have `code`, each with the names of its rules. */
export function getFindingsByCode(text: string, code: string) {
  const model = compileAuditModel(text);
  const { findings, gaps } = audit(model);
  return [...findings, ...gaps]
    .filter((finding) => finding.code === code)
    .map((finding) => ({
      ...finding,
      ruleNames: finding.rules.map((rule) => getRuleName(model.base, rule)),
    }));
}

export function applyQuickFix(text: string, quickFix: AuditQuickFix): string {
  return applyEdits(text, getQuickFixEdits(text, compileAuditModel(text), quickFix));
}

const coordinate = fc.integer({ min: 0, max: 4 });
const trapezoidShape = fc
  .array(coordinate, { minLength: 4, maxLength: 4 })
  .map((coordinates) => `trapezoid(${coordinates.sort().join(', ')})`);
const anyShape = fc.oneof(
  trapezoidShape,
  coordinate.map((centre) => `gaussian(${centre}, 0.4)`),
  fc.tuple(coordinate, fc.constantFrom(3, -3)).map((parameters) => `sigmoid(${parameters.join(', ')})`),
  fc.constant('points((0, 0.2), (1, 1), (2, 0), (3, 0.7), (4, 0))'),
);

function createConditionArbitrary(hedges: string[]) {
  const createPhraseArbitrary = (...wordChoices: string[][]) =>
    fc.tuple(...wordChoices.map((words) => fc.constantFrom(...words))).map((words) => words.join(' '));
  const proposition = fc.oneof(
    {
      weight: 5,
      arbitrary: createPhraseArbitrary(
        ['A', 'B'],
        ['is', 'is', 'is', 'is not', 'is at least', ...hedges],
        ['P', 'Q', 'R'],
      ),
    },
    { weight: 2, arbitrary: createPhraseArbitrary(['A', 'B'], ['<', '<=', '>', '>='], ['1', '2', '3']) },
    { weight: 2, arbitrary: createPhraseArbitrary(['C'], ['is', 'is not', 'is at most'], ['P', 'Q', 'R']) },
    { weight: 1, arbitrary: createPhraseArbitrary(['A', 'C'], ['is unknown']) },
  );
  const createCompoundArbitrary = (operand: fc.Arbitrary<string>) =>
    fc
      .tuple(operand, fc.constantFrom('and', 'and', 'or'), operand, fc.constantFrom('', '', '', 'not '))
      .map(([left, operator, right, not]) => `${not}(${left} ${operator} ${right})`);
  return fc.oneof(
    proposition,
    createCompoundArbitrary(proposition),
    createCompoundArbitrary(proposition),
    createCompoundArbitrary(fc.oneof(proposition, createCompoundArbitrary(proposition))),
  );
}

function createRuleTextArbitrary(
  shape: fc.Arbitrary<string>,
  settings: string,
  hedges: string[],
  weights: number[],
) {
  const terms = fc
    .array(shape, { minLength: 3, maxLength: 3 })
    .map((shapes) => shapes.map((shapeText, termIndex) => `${'PQR'[termIndex]} = ${shapeText}`).join(' '));
  const rule = fc
    .tuple(
      createConditionArbitrary(hedges),
      fc.constantFrom('U', 'V', 'W'),
      fc.constantFrom(...weights),
      fc.constantFrom(0, 0, 0, 1),
    )
    .map(
      ([condition, label, weight, priority]) =>
        `if ${condition} then Z is ${label} with ${weight} priority ${priority}`,
    );
  return fc.tuple(terms, terms, fc.array(rule, { minLength: 1, maxLength: 6 })).map(
    ([a, b, rules]) => `${settings}
input A from 0 to 4 ${a}
input B from 0 to 4 ${b}
input C ordered P, Q, R
output Z one of U, V, W
${rules.join('\n')}`,
  );
}

const HEDGES = ['is very', 'is somewhat', 'is not very'];

/**
 * Rule texts in which every region boundary is a multiple of 0.5, so a grid with spacing 0.25 samples every
 * distinct cell.
 */
export const gridRuleTexts = fc.oneof(
  createRuleTextArbitrary(trapezoidShape, '', HEDGES, [1, 1, 0.6]),
  createRuleTextArbitrary(trapezoidShape, 'set and = product set or = probabilistic', HEDGES, [1]),
  createRuleTextArbitrary(trapezoidShape, 'set threshold = 0.5', [], [1]),
);

/** Rule texts with smooth terms, hedges, weights and a firing threshold of 0.2. */
export const curvedRuleTexts = createRuleTextArbitrary(
  anyShape,
  'set threshold = 0.2 set cutoff = 0.05',
  HEDGES,
  [1, 0.7, 0.2],
);

const GRID_COORDINATES = Array.from({ length: 17 }, (_, index) => index / 4);

export const KNOWN_GRID = GRID_COORDINATES.flatMap((a) =>
  GRID_COORDINATES.flatMap((b) => [0, 1, 2].map((c) => [a, b, c])),
);

export const GRID_WITH_UNKNOWNS = [...GRID_COORDINATES, null].flatMap((a) =>
  [...GRID_COORDINATES, null].flatMap((b) => [0, 1, 2, null].map((c) => [a, b, c])),
);
