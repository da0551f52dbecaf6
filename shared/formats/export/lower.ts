// Converts a rule base to the portable representation, and rejects anything that would change its conclusions
// in the target.
import { SHAPES } from '../../fuzzy/shapes';
import { compile } from '../../inference/model';
import { InputError } from '../../problem';
import {
  createDefaultSettings,
  collectPropositions,
  getVariableIndicesByRole,
  type Rule,
  type RuleBase,
} from '../../rule-base';
import { formatList } from '../../text/words';
import { TRUE_CONDITION, createJunction, FALSE_CONDITION } from '../conditions';
import { ConversionNotes } from '../conversion-notes';
import { coverGaps, type OutputExportContext } from './cover-gaps';
import { LABEL_HALF_WIDTH } from './crisp-conditions';
import { IdentifierAllocator } from './identifiers';
import { ConditionLowerer } from './lower-condition';
import { describeLabelEncoding, OutputLowerer } from './lower-output';
import { createPriorityGuards } from './priority-guards';
import { PortableVariable, type PortableRuleBase, type PortableRule } from './portable';
import { mergeRulesBySourceLine, mergeSingletonRules } from './merge-rules';
import { EXPORT_TARGETS, type ToolTarget } from './targets';
import { rejectLabelTies } from './ties';
import { warnOfWeakMatches } from './weak-matches';

export interface LoweringOptions {
  /** Add rules that approximate Lacuna's interpolated values in the gaps. */
  fillGaps?: boolean;
  /** Export only the output with this variable index. */
  only?: number;
}

export function lowerRuleBase(
  ruleBase: RuleBase,
  target: ToolTarget,
  options: LoweringOptions,
): PortableRuleBase {
  const notes = new ConversionNotes();
  const outputs = getVariableIndicesByRole(ruleBase, 'output').filter(
    (output) => output === (options.only ?? output),
  );
  checkSettings(ruleBase, target, outputs, notes);
  const identifiers = new IdentifierAllocator(target);
  const names = ruleBase.variables.map(({ name, role }) => identifiers.allocate(name, role));
  const inputIndices = new Map(
    getVariableIndicesByRole(ruleBase, 'input').map((input, inputIndex) => [input, inputIndex]),
  );
  if (inputIndices.size === 0) throw new InputError('Other tools need at least one input. Declare one.');
  const portable: PortableRuleBase = {
    target,
    name: new IdentifierAllocator(target).allocate(ruleBase.title ?? '', 'rules'),
    inputs: [...inputIndices.keys()].map((input) => lowerInput(ruleBase, input, names[input], target, notes)),
    outputs: [],
    rules: [],
    exclusiveDisjunctions: new Set(),
    threshold: ruleBase.settings.threshold,
    notes,
  };
  const renamedVariables = [...inputIndices.keys(), ...outputs].filter(
    (variableIndex) => names[variableIndex] !== ruleBase.variables[variableIndex].name,
  );
  if (renamedVariables.length > 0) {
    const changes = formatList(
      renamedVariables.map(
        (variableIndex) => `"${ruleBase.variables[variableIndex].name}" is ${names[variableIndex]}`,
      ),
      'and',
      10,
    );
    notes.addInfo(
      'renamed',
      `Other tools take only plain names, so ${changes}.`,
      ruleBase.variables[renamedVariables[0]].source?.line,
    );
  }

  const model = compile(ruleBase);
  const conditionLowerer = new ConditionLowerer(ruleBase, portable, inputIndices);
  const contexts = outputs.map((output): OutputExportContext => {
    const outputLowerer = new OutputLowerer(ruleBase, output, names[output], portable, inputIndices);
    return { model, portable, conditionLowerer, output, outputLowerer };
  });
  portable.outputs = contexts.map(({ outputLowerer }) => outputLowerer);
  const userRules = mergeRulesBySourceLine(
    portable,
    contexts.flatMap((context, outputIndex) =>
      mergeSingletonRules(portable, outputIndex, lowerRules(context, outputIndex)),
    ),
  );
  portable.rules = [
    ...userRules,
    ...contexts.flatMap((context, outputIndex) => coverGaps(context, outputIndex, options.fillGaps ?? false)),
  ];
  contexts.forEach(warnOfWeakMatches);
  return portable;
}

/** Throws `InputError` for settings that `target` cannot represent, and adds notes for minor differences. */
function checkSettings(
  { settings, variables, rules }: RuleBase,
  target: ToolTarget,
  outputs: number[],
  notes: ConversionNotes,
): void {
  const { tool } = EXPORT_TARGETS[target];
  const ruleWithConfidence = rules.find(
    (rule) => rule.confidence?.length && outputs.includes(rule.consequents[0].output),
  );
  if (ruleWithConfidence) {
    throw new InputError(
      `${tool} has no networks, on which this rule's confidence rests. Learn the rules with a method that has none.`,
      ruleWithConfidence.source?.line,
    );
  }
  if (settings.threshold > 0 && target !== 'fll') {
    throw new InputError(
      'Only .fll can hold a threshold for firing. Export to that, or remove "set threshold".',
    );
  }
  if (target !== 'fll')
    notes.addInfo(
      'clamp',
      `Lacuna brings an observation into its input's range, and ${tool} doesn't. Keep them within the ranges.`,
    );
  const smoothTerm = variables.flatMap(({ terms }) => terms).find(({ shape }) => SHAPES[shape.kind].isSmooth);
  if (!smoothTerm || settings.cutoff === 0) return;
  const message = `Lacuna counts a curve such as ${smoothTerm.name} as 0 below ${settings.cutoff}, and ${tool} doesn't`;
  if (settings.cutoff > createDefaultSettings().cutoff)
    throw new InputError(`${message}. Add "set cutoff = 0" to export it.`, smoothTerm.source?.line);
  notes.addWarning(
    'cutoff',
    `${message}, so they differ where rules fire that faintly. With "set cutoff = 0" they agree.`,
    smoothTerm.source?.line,
  );
}

function lowerInput(
  ruleBase: RuleBase,
  input: number,
  name: string,
  target: ToolTarget,
  notes: ConversionNotes,
): PortableVariable {
  const sourceVariable = ruleBase.variables[input];
  const isNumeric = sourceVariable.scale === 'numeric';
  const variable = new PortableVariable(
    name,
    sourceVariable.min,
    isNumeric ? sourceVariable.max : Math.max(1, sourceVariable.max),
    sourceVariable,
    target,
  );
  sourceVariable.terms.forEach((term, termIndex) =>
    variable.addTerm(
      term.name,
      isNumeric
        ? term.shape
        : { kind: 'interval', parameters: [termIndex - LABEL_HALF_WIDTH, termIndex + LABEL_HALF_WIDTH] },
    ),
  );
  if (!isNumeric) notes.addInfo('labels', describeLabelEncoding(sourceVariable), sourceVariable.source?.line);
  return variable;
}

/** Throws `InputError` if the rule's antecedent references an output. */
function rejectChainedRule({ variables }: RuleBase, { condition, source }: Rule): void {
  const referencedOutput = collectPropositions(condition)
    .map(({ variable }) => variables[variable])
    .find(({ role }) => role === 'output');
  if (!referencedOutput) return;
  const hint = `Test its inputs instead, or export only ${referencedOutput.name}.`;
  throw new InputError(
    `This rule tests the output ${referencedOutput.name}, and other tools can't test what an output came to. ${hint}`,
    source?.line,
  );
}

/**
 * Returns one portable rule per consequent on the context's output. `outputIndex` indexes `portable.outputs`.
 */
function lowerRules(
  { model: { base: ruleBase }, conditionLowerer, output, outputLowerer }: OutputExportContext,
  outputIndex: number,
): PortableRule[] {
  const ruleIndices = [...ruleBase.rules.keys()].filter(
    (ruleIndex) =>
      ruleBase.rules[ruleIndex].weight > 0 &&
      ruleBase.rules[ruleIndex].consequents.some((consequent) => consequent.output === output),
  );
  for (const ruleIndex of ruleIndices) rejectChainedRule(ruleBase, ruleBase.rules[ruleIndex]);
  rejectLabelTies(ruleBase, output, ruleIndices);
  const guards = createPriorityGuards(ruleBase, output, ruleIndices);
  return ruleIndices.flatMap((ruleIndex, index) => {
    const { consequents, weight, source, condition: sourceCondition } = ruleBase.rules[ruleIndex];
    const condition = conditionLowerer.lowerCondition(
      createJunction('and', [sourceCondition, ...guards[index]]),
      outputLowerer.operators,
      source?.line,
    );
    if (condition === FALSE_CONDITION) return [];
    return consequents
      .filter((consequent) => consequent.output === output)
      .map((consequent) => ({
        condition: condition === TRUE_CONDITION ? conditionLowerer.crispLowerer.createTautology() : condition,
        consequents: [{ output: outputIndex, ...outputLowerer.lowerConsequent(consequent, source?.line) }],
        weight,
        line: source?.line,
      }));
  });
}
