import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { applyEdits } from './edits/text-edits';
import { LIMITS } from './limits';
import { readRuleBase } from './read';
import { tokeniseText } from './syntax/lexer';
import { DECLARATIONS, getParseErrors, IRRIGATION } from './testing/texts';

const THEN = 'then Water is Little';
const IF = 'if Heat is Hot';

/**
 * Each case: source with the range of its only error in ⟦ ⟧, a substring of the message, and the first fix's
 * text.
 */
const ERROR_CASES: [marked: string, message: string, fixed?: string][] = [
  [`if ⟦Haet⟧ is Hot ${THEN}`, 'Did you mean Heat?', 'Heat'],
  [`if Soil is ⟦coarse_sand⟧ ${THEN}`, 'Did you mean', '"Coarse sand"'],
  [`if Soil is ⟦Coarse sand⟧ ${THEN}`, 'needs quotes', '"Coarse sand"'],
  [`if Soil is ⟦Course sand⟧ ${THEN}`, 'Did you mean', '"Coarse sand"'],
  [`if ⟦Wind⟧ is Hot ${THEN}`, 'Declare it'],
  [`if Heat is ⟦Scorching⟧ ${THEN}`, 'Cool, Mild or Hot'],
  [`${IF} ⟦than⟧ Water is Little`, 'Did you mean “then”?', 'then'],
  [`${IF} ⟦Soil⟧ is Clay ${THEN}`, '“and”, “or” or “then”'],
  [`${IF}⟦,⟧ ${THEN}`, 'comma', ''],
  [`if Heat ⟦Hot⟧ ${THEN}`, '“is” or a comparison'],
  [`if Soil is Clay or ⟦Loam⟧ ${THEN}`, 'stands alone'],
  [`if ⟦20⟧ < Heat < 30 ${THEN}`, 'Heat > 20 and Heat < 30'],
  [`if ⟦20⟧ < Heat ${THEN}`, 'Write the input first'],
  [`if Heat ⟦=⟧ Hot ${THEN}`, 'write “is”', 'is'],
  [`if Heat ⟦is greater than⟧ 30 ${THEN}`, 'Write >', '>'],
  [`if ⟦Heat is at least 30⟧ ${THEN}`, 'not a number', 'Heat >= 30'],
  [`if Heat > ⟦Hot⟧ ${THEN}`, 'is at least'],
  [`if Heat > ⟦37,5⟧ ${THEN}`, 'comma', '37.5'],
  [`if Heat > ⟦1,500⟧ ${THEN}`, '1.500 or 1500'],
  [`if Heat > 30⟦°⟧C ${THEN}`, 'number alone'],
  [`if Heat > ⟦1e999⟧ ${THEN}`, 'too large'],
  [`if ⟦Soil is at least Loam⟧ ${THEN}`, 'no order'],
  [`if ⟦Soil < 1⟧ ${THEN}`, 'no order'],
  [`if (Heat is Hot ⟦then⟧ Water is Little`, 'close the bracket'],
  [`if Heat ⟦is⟧\nrule next: ${IF} ${THEN}`, 'Expected a term or label after'],
  [`rule ⟦heat-wave⟧: ${IF} ${THEN}`, 'needs quotes', '"heat-wave"'],
  [`rule a: ${IF} ${THEN}\nrule ⟦A⟧: ${IF} ${THEN}`, 'already, on line 13'],
  [`${IF} then ⟦Heat⟧ is Hot`, 'is an input'],
  [`${IF} then Water ⟦=⟧ Little`, 'Water is Little'],
  [`${IF} then Water ⟦is⟧ 5`, 'Water = 5'],
  [`${IF} then ⟦Action = 5⟧`, 'has labels'],
  [`${IF} then ⟦Action is not Wait⟧`, 'which label'],
  [`${IF} then Water = ⟦Heat * Heat⟧`, 'multiplied by numbers'],
  [`${IF} then Water = ⟦1 / 0⟧`, 'divides by 0'],
  [`${IF} then Water = 2 * ⟦Soil⟧`, 'no order'],
  [`${IF} ${THEN} and ⟦Water is Plenty⟧`, 'twice'],
  [`${IF} ${THEN} ⟦or⟧ Water is Plenty`, 'joined by “or”'],
  [`${IF} ${THEN} ⟦with 80⟧`, 'between 0 and 1'],
  [`${IF} ${THEN}⟦.⟧`, "isn't needed", ''],
  [`${IF} ${THEN}⟦;⟧`, "isn't needed", ''],
  [`${IF} ${THEN} ⟦else⟧ Water is Plenty`, 'otherwise', 'otherwise'],
  [`${IF} ${THEN}\n  ⟦becuase⟧ "x"`, 'because', 'because'],
  [`${IF} ${THEN} ⟦becuase⟧ "x"`, 'because', 'because'],
  [`${IF} ${THEN} ⟦wiht⟧ 0.5`, 'with', 'with'],
  [`${IF} ${THEN} ⟦weight⟧ 0.5`, 'with', 'with'],
  [`${IF} ${THEN} because ⟦it is hot⟧`, 'needs quotes', '"it is hot"'],
  [`${IF} ${THEN} because ⟦"it is hot⟧`, 'never closed', '"it is hot"'],
  [`${IF} ${THEN} ⟦confidence gaussian(1, 2)⟧`, '0 networks'],
  [`⟦if Water is Little then Water is Plenty⟧`, 'from itself'],
  [
    `⟦if Water is Little then Action is Wait⟧\nif Action is Wait ${THEN}`,
    'Water needs Action and Action needs Water',
  ],
  [`otherwise Action is Wait\notherwise ⟦Action is Inspect⟧`, 'already'],
  [`${IF} ⟦\0⟧ ${THEN}`, 'invisible character (U+0000)'],
  [`⟦//⟧ a note`, 'starts with #', '#'],
  [`⟦imput⟧ Rain from 0 to 1`, 'input', 'input'],
  [
    `input ⟦Heart rate (bpm)⟧ from 0 to 200\nif "Heart rate (bpm)" > 3 ${THEN}`,
    'needs quotes',
    '"Heart rate (bpm)"',
  ],
  [`input ⟦Not⟧ from 0 to 1`, 'word of the language', '"Not"'],
  [`input Wind one of Windy, ⟦Not windy⟧`, 'needs quotes', '"Not windy"'],
  [`input Ill one of Flu, ⟦Crohn's⟧`, 'needs quotes', `"Crohn's"`],
  [`input Wind one of ⟦Calm Windy⟧`, 'commas'],
  [`input Wind one of Calm⟦,⟧\ninput Rain from 0 to 1`, 'Expected a label after'],
  [`input Wind one of Calm, ⟦calm⟧`, 'already'],
  [`input ⟦""⟧ from 0 to 1`, 'empty'],
  [`input ⟦heat⟧ from 0 to 1`, 'already, on line 5'],
  [`input Rain ⟦form⟧ 0 to 1`, 'from', 'from'],
  [`input Rain ⟦from 5 to 5⟧`, 'empty'],
  [`input Rain ⟦from 9 to 1⟧`, 'backwards', 'from 1 to 9'],
  [`input Rain from 0 to ⟦30mm⟧\n  Low = 1\nif Rain is Low ${THEN}`, 'no unit', '30'],
  [`input Rain from 0 to ⟦Infinity⟧`, 'ordinary number'],
  [`input Rain from 0 to 9\n  Low = ⟦triangle(5, 3, 1)⟧`, 'low to high', 'triangle(1, 3, 5)'],
  [`input Rain from 0 to 9\n  Low = ⟦triangle(0,5, 1, 1,5)⟧`, 'with a point', 'triangle(0.5, 1, 1.5)'],
  [`input Rain from 0 to 9\n  Low = ⟦triangle(1, 2, 3, 4)⟧`, 'takes 3 numbers', 'trapezoid(1, 2, 3, 4)'],
  [
    `input Rain from 0 to 9\n  Low = ⟦triangel⟧(1, 2, 3)\n  High = 8\nif Rain is High ${THEN}`,
    'triangle',
    'triangle',
  ],
  [`input Rain from 0 to 9\n  Low = ⟦triangle(10, 11, 12)⟧`, 'holds nowhere'],
  [`input Rain from 0 to 9\n  Low = ⟦gaussian(1, 0)⟧`, 'above 0'],
  [`input Rain from 0 to 9\n  ⟦Very low⟧ = triangle(1, 2, 3)`, 'needs quotes', '"Very low"'],
  [`input Rain from 0 to 9\n  Low ⟦triangle⟧(1, 2, 3)`, 'Expected “=”'],
  [`input Rain from 0 to 9\n  Low⟦:⟧ triangle(1, 2, 3)`, 'Expected “=”'],
  [`input Rain from 0 to 9\n  Low ⟦=⟧\n  High = 8\nif Rain is High ${THEN}`, 'Expected a shape'],
  [`input Wind one of Calm\n  ⟦Low = 1⟧`, 'no shapes'],
  [`output Y from 0 to 1 ⟦required⟧`, 'Only an input', ''],
  [`${IF} ${THEN}\n⟦Low⟧ = triangle(1, 2, 3)`, 'belongs to no input'],
  [`case a: given ⟦Water⟧ = 3`, 'gives only inputs'],
  [`case a: given Heat = 3, ⟦Heat⟧ = 4`, 'twice'],
  [`case a: given Soil = ⟦1 .. 2⟧`, 'takes a label'],
  [`case a: given Soil = ⟦Lome⟧`, 'Loam', 'Loam'],
  [`case a: given Heat = ⟦9 .. 2⟧`, 'low to high'],
  [`case a: given Heat = 3 ⟦Soil⟧ = Clay`, 'comma'],
  [`case a: given Heat = 3 expect ⟦Heat⟧ = 3`, 'expects only outputs'],
  [`case a: given Heat = 3 expect ⟦Water is undecided⟧`, 'is a status', 'status of Water is undecided'],
  [`case a: given Heat = 3 expect status of Water is ⟦mached⟧`, 'matched', 'matched'],
  [`case a: given Heat = 3 expect Water = 3 within ⟦-1⟧`, '0 or more'],
  [`⟦expect Water = 3⟧`, 'no case before it'],
  [`expect Water rises with ⟦Soil⟧`, 'no order'],
  [`set ⟦closets⟧ = 3`, 'closest', 'closest'],
  [`set closest = ⟦1.5⟧`, 'whole number'],
  [`set closest ⟦3⟧`, 'Expected “=”'],
  [`set and = ⟦prod⟧`, 'product', 'product'],
  [`set ⟦weight⟧ = 1`, 'whose weight'],
  [`set closest ⟦Water⟧ = 1`, 'whole rule base'],
  [`set conflict Action = ⟦highest⟧`, 'no order'],
  [`⟦set conflict Water = highest⟧`, 'priority'],
  [`set closest = 3 ⟦set closest = 4⟧`, 'already'],
  [`network Water from Heat bias 0 ⟦node gain 1 bias 0 weights(1, 2)⟧`, 'one weight for each'],
];

describe('an error', () => {
  it.each(ERROR_CASES)('in %j is reported once, at the marked range', (marked, message, fixed) => {
    const [before, errorText, after] = (DECLARATIONS + marked).split(/[⟦⟧]/);
    const text = before + errorText + after;
    const errors = getParseErrors(text);
    expect(errors.map((error) => [text.slice(error.start, error.end), error.message])).toEqual([
      [errorText, expect.stringContaining(message)],
    ]);
    const lines = before.split('\n');
    expect(errors[0]).toMatchObject({ line: lines.length, column: lines.at(-1)!.length + 1 });
    if (fixed === undefined) return;
    const fixedText = applyEdits(text, errors[0].fixes![0].edits);
    expect(fixedText).toBe(before + fixed + after);
    expect(getParseErrors(fixedText)).toEqual([]);
  });

  it.each([
    ['Heat is Scorching', '  terms Cool, Mild, Hot\n  Scorching = triangle(-5, 7.5, 20)\n'],
    ['Soil is "Peat moss"', 'Loam, "Coarse sand", "Peat moss"\n'],
  ])('in %s can be fixed by declaring the term', (condition, expectedDeclaration) => {
    const text = `${DECLARATIONS}if ${condition} ${THEN}`;
    const fixedText = applyEdits(text, getParseErrors(text)[0].fixes!.at(-1)!.edits);
    expect(fixedText).toContain(expectedDeclaration);
    expect(getParseErrors(fixedText)).toEqual([]);
  });

  it("doesn't suppress later errors", () => {
    const text = `${DECLARATIONS}if Heat is then\nif Heet is Hot ${THEN}\nset closest = 0`;
    expect(getParseErrors(text).map(({ line }) => line)).toEqual([13, 14, 15]);
  });

  it('at any offset yields problem and fix ranges within the text', async () => {
    const lexemes = tokeniseText(IRRIGATION).map(({ start, end }) => IRRIGATION.slice(start, end));
    const mutation = fc.tuple(
      fc.nat(IRRIGATION.length),
      fc.nat(12),
      fc.oneof(fc.constantFrom(...lexemes, '\n', '"', ''), fc.string({ unit: 'binary', maxLength: 2 })),
    );
    const property = fc.property(fc.array(mutation, { minLength: 1, maxLength: 6 }), (mutations) => {
      const text = mutations.reduce(
        (mutatedText, [index, length, word]) =>
          `${mutatedText.slice(0, index)} ${word} ${mutatedText.slice(index + length)}`,
        IRRIGATION,
      );
      const { base, problems } = readRuleBase(text);
      expect(base === undefined).toBe(problems.some(({ severity }) => severity === 'error'));
      expect(problems.every(({ start, end, message }) => start < end && !/undefined|NaN/.test(message))).toBe(
        true,
      );
      const spans = problems.flatMap((problem) => [
        problem,
        ...(problem.fixes ?? []).flatMap(({ edits }) => edits),
      ]);
      expect(spans.every(({ start, end }) => start >= 0 && start <= end && end <= text.length)).toBe(true);
    });
    await fc.assert(property, { seed: 3, numRuns: 500 });
  });
});

describe('unusable input', () => {
  const generateLines = (count: number, createLine: (index: number) => string) =>
    Array.from({ length: count }, (_, index) => createLine(index)).join('\n');

  it.each<[string, () => string, string]>([
    ['an empty file', () => '', 'empty'],
    ['only comments', () => '\uFEFF# nothing yet\n', 'empty'],
    ['no output', () => 'input A from 0 to 1', 'no-output'],
    ['a binary file', () => 'PK\x03\x04\0\0', 'binary'],
    ['text over the character limit', () => ' '.repeat(LIMITS.characters + 1), 'limit'],
    [
      'brackets 10,000 deep',
      () => `${DECLARATIONS}if ${'('.repeat(10_000)}Heat is Hot${')'.repeat(10_000)} ${THEN}`,
      'limit',
    ],
    ['10,000 nots', () => `${DECLARATIONS}if ${'not '.repeat(10_000)}Heat is Hot ${THEN}`, 'limit'],
    ['10,000 hedges', () => `${DECLARATIONS}if Heat is ${'very '.repeat(10_000)}Hot ${THEN}`, 'limit'],
    [
      'too many conditions',
      () => `${DECLARATIONS}${IF}${' or Heat is Hot'.repeat(LIMITS.conditionsPerRule)} ${THEN}`,
      'limit',
    ],
    [
      'too many variables',
      () => generateLines(LIMITS.variables + 1, (index) => `output V${index} from 0 to 1`),
      'limit',
    ],
    [
      'too many labels',
      () => `output Y one of ${generateLines(LIMITS.termsPerVariable, (index) => `L${index},`)} Last`,
      'limit',
    ],
  ])('is rejected: %s', (_, createText, code) => {
    expect(readRuleBase(createText())).toMatchObject({
      base: undefined,
      problems: [{ code, severity: 'error' }],
    });
  });

  it('stops after 100 errors and reports the truncation', () => {
    const { problems } = readRuleBase(DECLARATIONS + `if Heet is Hot ${THEN}\n`.repeat(500));
    expect(problems).toHaveLength(LIMITS.problems + 1);
    expect(problems.at(-1)!.code).toBe('too-many');
  });
});
