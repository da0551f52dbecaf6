import { generateSmallRuleBase, printGeneratedRuleBase } from '../../inference/testing/random-rule-bases';
import { sampleIndex, type Random } from '../../random';

/**
 * Returns the text of a random rule base and its observations. Random settings, directions, hard conditions and
 * formulas reach every branch of `continuous`.
 */
export function generateContinuousCase(random: Random) {
  const ruleBase = generateSmallRuleBase(random);
  const { inputs, output } = ruleBase;
  const lines = [random() < 0.4 ? 'set match = 0' : '', random() < 0.2 ? 'set closest = 2' : ''];
  if (output.scale !== 'nominal' && random() < 0.5) {
    for (const { name, terms } of inputs.filter(({ scale }) => scale !== 'nominal' && random() < 0.8)) {
      const pivot = random() < 0.25 ? ` away from ${terms[sampleIndex(random, terms.length)].name}` : '';
      lines.push(`expect Z ${random() < 0.5 ? 'rises' : 'falls'} with ${name}${pivot}`);
    }
  }
  const printed = printGeneratedRuleBase(ruleBase, { settings: lines.join('\n') });
  let { text } = printed;
  for (const { name } of inputs.filter(({ scale }) => scale === 'ordered' && random() < 0.5))
    text = text.replaceAll(`${name} is ${name}_`, `${name} is at most ${name}_`);
  const hasFormulas = output.scale === 'numeric' && inputs[0].scale === 'numeric' && random() < 0.25;
  if (hasFormulas)
    text = text.replaceAll(/then Z is Z_(\d)/g, (_, term) => `then Z = ${20 * term} + 0.${term}5 * P`);
  return { text, inputRows: printed.inputRows, output, hasFormulas };
}
