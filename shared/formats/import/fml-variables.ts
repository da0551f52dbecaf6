import { InputError } from '../../problem';
import { FML_OPERATORS } from '../dialects/operator-names';
import {
  createImportedVariable,
  parseImportedNumber,
  resolveOperator,
  type ImportedVariable,
} from './imported-rule-base';
import { parseFmlTerm } from './fml-terms';
import type { XmlElement } from './xml';

export function parseFmlVariable(
  element: XmlElement,
  variables: readonly ImportedVariable[],
): ImportedVariable {
  const { tag, attributes, line } = element;
  if (tag !== 'fuzzyvariable' && tag !== 'tskvariable') {
    throw new InputError(`Lacuna reads <fuzzyVariable> and <tskVariable>, not <${element.sourceTag}>.`, line);
  }
  const isTsk = tag === 'tskvariable';
  const role = isTsk || attributes.get('type')?.toLowerCase() === 'output' ? 'output' : 'input';
  const getNumberAttribute = (key: string): number | undefined => {
    const text = attributes.get(key);
    return text ? parseImportedNumber(text, line) : undefined;
  };
  const defuzzifier = isTsk
    ? (attributes.get('combination') ?? 'WA')
    : (attributes.get('defuzzifier') ?? 'COG');
  const unit = attributes.get('scale');
  const variable: ImportedVariable = {
    ...createImportedVariable(attributes.get('name') ?? '', role, line),
    min: getNumberAttribute('domainleft') ?? -Infinity,
    max: getNumberAttribute('domainright') ?? Infinity,
    unit: unit && !/^(?:null|undefined)$/i.test(unit) ? unit : undefined,
    aggregation: resolveOperator(FML_OPERATORS.disjunctions, attributes.get('accumulation') ?? 'MAX', line),
    defuzzifier: resolveOperator(FML_OPERATORS.defuzzifiers, defuzzifier, line),
    defaultValue: getNumberAttribute('defaultvalue'),
  };
  for (const term of element.children) variable.terms.push(parseFmlTerm(term, variable, variables));
  return variable;
}
