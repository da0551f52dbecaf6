import { describe, expect, test } from 'vitest';
import { observationOf } from '../batch/named-observation';
import { sampleIndex, toShuffled } from '../random';
import { evaluateLastOutput, compileModelFromText } from './testing/models';
import {
  generateSmallRuleBase,
  generateVertices,
  runSeededProperty,
  printGeneratedRuleBase,
  type GeneratedRuleBase,
  type GeneratedPrintOptions,
} from './testing/random-rule-bases';

function evaluateObservations(ruleBase: GeneratedRuleBase, printOptions?: GeneratedPrintOptions) {
  const { text, inputRows } = printGeneratedRuleBase(ruleBase, printOptions);
  const model = compileModelFromText(text);
  return inputRows.map((inputValues) => evaluateLastOutput(model, inputValues));
}

function expectSameConclusions(ruleBase: GeneratedRuleBase, printOptions: GeneratedPrintOptions) {
  const transformedConclusions = evaluateObservations(ruleBase, printOptions);
  evaluateObservations(ruleBase, { settings: printOptions.settings }).forEach(
    ({ status, value, rules, trace }, index) => {
      const set = trace.interpolation?.transformation?.set;
      expect([transformedConclusions[index].status, transformedConclusions[index].rules.toSorted()]).toEqual([
        status,
        rules.toSorted(),
      ]);
      expect(transformedConclusions[index].value).toEqual(
        typeof value === 'number' ? expect.closeTo(value, 6) : value,
      );
      expect(transformedConclusions[index].trace.interpolation?.transformation?.set).toEqual(
        set?.map((x) => expect.closeTo(x, 5)),
      );
    },
  );
}

describe.each(['continuous', 'directed'])('invariants of %s', (method) => {
  const settings = `set interpolation = ${method}`;

  test('conclusions are invariant under reordering of rules, terms, labels and or operands', async () => {
    await runSeededProperty(120, (random) =>
      expectSameConclusions(generateSmallRuleBase(random), {
        settings,
        reorderItems: (items) => toShuffled(items, random),
      }),
    );
  });

  test('conclusions are invariant under rescaling of an input', async () => {
    await runSeededProperty(120, (random) =>
      expectSameConclusions(generateSmallRuleBase(random), { settings, transformValue: (x) => 32 + 1.8 * x }),
    );
  });

  test('conclusions are invariant under negation of an input', async () => {
    await runSeededProperty(120, (random) =>
      expectSameConclusions(generateSmallRuleBase(random), { settings, transformValue: (x) => 0 - x }),
    );
  });

  test('a label comes from a contributing rule, a value is within the range, and only undecided has no value', async () => {
    const statuses = new Set<string>();
    await runSeededProperty(200, (random) => {
      const ruleBase = generateSmallRuleBase(random);
      for (const { status, value, rules, notes } of evaluateObservations(ruleBase, { settings })) {
        statuses.add(status);
        expect(value === null).toBe(status === 'undecided');
        if (status !== 'matched' && status !== 'interpolated') expect(notes).not.toEqual([]);
        if (typeof value === 'number') expect(value >= 0 && value <= 100).toBe(true);
        if (value === null || ruleBase.output.scale !== 'nominal') continue;
        const usedRules = ruleBase.rules.filter(({ name }) => rules.includes(name));
        expect(usedRules.map(({ conclusion }) => ruleBase.output.terms[conclusion].name)).toContain(value);
      }
    });
    expect(statuses.size).toBe(5);
  });

  test('neither tracing nor earlier observations change a conclusion', async () => {
    await runSeededProperty(60, (random) => {
      const { text, inputRows } = printGeneratedRuleBase(generateSmallRuleBase(random), { settings });
      const model = compileModelFromText(text);
      for (const observation of inputRows.map((inputValues) => observationOf(model.base, inputValues))) {
        model.conclude(observation, { weights: 'equal', without: 0, closest: 3 });
        const [traced] = compileModelFromText(text).conclude(observation, { trace: true });
        const [untraced] = model.conclude(observation);
        expect({ ...untraced, value: untraced.value?.toFixed(9) }).toEqual({
          ...traced,
          value: traced.value?.toFixed(9),
          trace: undefined,
        });
      }
    });
  });
});

test('under directed with one input, the value is linear across each gap and continuous at its ends', async () => {
  await runSeededProperty(80, (random) => {
    const termCount = 2 + sampleIndex(random, 4);
    const terms = Array.from({ length: termCount }, (_, index) =>
      generateVertices(random, 20 * index + 0.2, 20 * index + 20, 4),
    );
    const printTerms = (name: string, shapes: number[][]) =>
      shapes.map((vertices, index) => `${name}${index} = trapezoid(${vertices.join(', ')})`).join('\n');
    const model =
      compileModelFromText(`set interpolation = directed input X from 0 to 100 ${printTerms('A', terms)}
        output Y from 0 to 100 ${printTerms(
          'B',
          terms.map(() => generateVertices(random, 0, 100, 4)),
        )}
        ${terms.map((_, index) => `if X is A${index} then Y is B${index}`).join('\n')}`);
    const evaluateAt = (x: number) => model.conclude([x])[0].value!;
    for (let gapIndex = 1; gapIndex < termCount; gapIndex++) {
      const [from, to] = [terms[gapIndex - 1][3], terms[gapIndex][0]];
      const [start, end] = [evaluateAt(from - 1e-8), evaluateAt(to + 1e-8)];
      for (const fraction of [0, 0.1, 0.5, 0.8, 1]) {
        expect(
          Math.abs(evaluateAt(from + fraction * (to - from)) - (start + fraction * (end - start))),
        ).toBeLessThan(0.1);
      }
    }
  });
});
