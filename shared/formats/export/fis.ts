import type { Shape } from '../../fuzzy/shapes';
import { InputError } from '../../problem';
import type { Formula } from '../../rule-base';
import { FIS_OPERATORS, type NameTable } from '../dialects/operator-names';
import { FIS_SHAPES, toForeignShape, MATLAB_SHAPES } from '../dialects/shape-names';
import { formatFisRuleRows } from './fis-rules';
import { usesOperator, type OutputOperators, type PortableRuleBase, type PortableVariable } from './portable';
import { getLinearCoefficients, getOperatorName, toTargetShape } from './formatting';

const MATLAB_METHODS = /^(?:min|max|prod|probor|sum|centroid|bisector|[sml]om|wtaver|wtsum)$/;

export function writeFis(portable: PortableRuleBase): string {
  const { inputs, outputs } = portable;
  const { conjunctions, disjunctions, defuzzifiers } = FIS_OPERATORS;
  const isSugeno = outputs[0].isSugeno;
  const rows = portable.rules.flatMap((rule) => formatFisRuleRows(portable, rule));
  const system = [
    '[System]',
    `Name='${portable.name}'`,
    `Type='${isSugeno ? 'sugeno' : 'mamdani'}'`,
    'Version=2.0',
    `NumInputs=${inputs.length}`,
    `NumOutputs=${outputs.length}`,
    `NumRules=${rows.length}`,
    `AndMethod='${getMethodName(portable, 'and', conjunctions)}'`,
    `OrMethod='${getMethodName(portable, 'or', disjunctions)}'`,
    `ImpMethod='${isSugeno ? 'prod' : getMethodName(portable, 'implication', conjunctions)}'`,
    `AggMethod='${isSugeno ? 'sum' : getMethodName(portable, 'aggregation', disjunctions)}'`,
    `DefuzzMethod='${getMethodName(portable, 'defuzzifier', defuzzifiers)}'`,
  ];
  const formatSection = (heading: string, variable: PortableVariable): string[] => {
    // MATLAB requires an output's terms to be all constant or all linear.
    const isLinear = variable.terms.some(
      ({ definition }) => 'parts' in definition && definition.parts.length > 0,
    );
    return [
      `[${heading}]`,
      `Name='${variable.name}'`,
      `Range=[${variable.min} ${variable.max}]`,
      `NumMFs=${variable.terms.length}`,
      ...variable.terms.map(
        ({ name, definition }, index) =>
          `MF${index + 1}='${name}':${formatTermDefinition(portable, variable, definition, isLinear)}`,
      ),
    ];
  };
  const sections = [
    system,
    ...inputs.map((variable, index) => formatSection(`Input${index + 1}`, variable)),
    ...outputs.map(({ variable }, index) => formatSection(`Output${index + 1}`, variable)),
    ['[Rules]', ...rows],
  ];
  return `${sections.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

/**
 * Returns the .fis name of the operator `key`. A .fis file has one method for all outputs, so this throws
 * `InputError` if they differ.
 */
function getMethodName<Key extends keyof OutputOperators>(
  portable: PortableRuleBase,
  key: Key,
  names: NameTable<OutputOperators[Key]>,
): string {
  const affectedOutputs = portable.outputs.filter((_, output) =>
    key === 'and' || key === 'or' ? usesOperator(portable, output, key) : true,
  );
  const [first = portable.outputs[0]] = affectedOutputs;
  const conflictingOutput = affectedOutputs.find(({ operators }) => operators[key] !== first.operators[key]);
  if (conflictingOutput) {
    const cause = `A .fis file concludes all its outputs in one way, and ${first.variable.sourceVariable.name} and ${conflictingOutput.variable.sourceVariable.name} need different ones.`;
    throw new InputError(
      `${cause} Export one output at a time, or export to .fll.`,
      conflictingOutput.variable.sourceVariable.source?.line,
    );
  }
  const name = getOperatorName(portable, names, first.operators[key]);
  if (!MATLAB_METHODS.test(name))
    portable.notes.addWarning(
      'extension',
      `Octave and fuzzylite have the method ${name}, but MATLAB needs a function of that name.`,
    );
  return name;
}

function formatTermDefinition(
  portable: PortableRuleBase,
  variable: PortableVariable,
  definition: Shape | Formula,
  isLinear: boolean,
): string {
  if ('parts' in definition)
    return isLinear
      ? `'linear',[${getLinearCoefficients(portable, definition).join(' ')}]`
      : `'constant',[${definition.constant}]`;
  const matlabShape = toTargetShape(MATLAB_SHAPES, definition, variable);
  const { name, parameters } = matlabShape.name
    ? matlabShape
    : (toForeignShape(FIS_SHAPES, definition) ?? matlabShape);
  if (!matlabShape.name) {
    portable.notes.addWarning(
      'extension',
      `${variable.sourceVariable.name} needs the shape ${name}, which fuzzylite has and MATLAB lacks.`,
      variable.sourceVariable.source?.line,
    );
  }
  return `'${name}',[${parameters.join(' ')}]`;
}
