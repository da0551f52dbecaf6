// The form model of the New dialog, its validation, and the rule base that is generated from it.
import { createUniformTriangles } from '../../shared/fuzzy/shapes';
import { foldName } from '../../shared/language/names';
import { printRuleBase } from '../../shared/language/print';
import { createEmptyRuleBase, createCategoricalVariable, type Variable } from '../../shared/rule-base';

export interface VariableForm {
  role: Variable['role'];
  name: string;
  scale: Variable['scale'];
  min?: number;
  max?: number;
  unit: string;
  /** Separated by commas. */
  terms: string;
}

export interface FormError {
  field: 'name' | 'range' | 'terms';
  message: string;
}

const HEADER_COMMENT =
  '# Add rules by picking terms in the Table view,\n# or type them at the end of this text.\n';

/**
 * Returns a valid form with a name that `existingForms` do not use, so that a rule base can be created
 * without typing.
 */
export function createDefaultForm(
  role: Variable['role'],
  existingForms: readonly VariableForm[],
): VariableForm {
  const usedNames = new Set(existingForms.map(({ name }) => foldName(name.trim())));
  const formatName = (number: number): string => `${role === 'input' ? 'Input' : 'Output'}${number}`;
  let number = existingForms.filter((other) => other.role === role).length + 1;
  while (usedNames.has(foldName(formatName(number)))) number++;
  return {
    role,
    name: formatName(number),
    scale: 'numeric',
    min: 0,
    max: 100,
    unit: '',
    terms: 'Low, Medium, High',
  };
}

function parseTermNames(form: VariableForm): string[] {
  return form.terms
    .split(/[,;，、،]/)
    .map((term) => term.trim())
    .filter(Boolean);
}

function findDuplicateName(names: readonly string[]): string | undefined {
  const foldedNames = names.map(foldName);
  return names.find((_, index) => foldedNames.indexOf(foldedNames[index]) < index);
}

/** Returns the first validation error of `form`, if any. `allForms` includes `form`. */
export function validateForm(form: VariableForm, allForms: readonly VariableForm[]): FormError | undefined {
  const name = form.name.trim();
  const terms = parseTermNames(form);
  const duplicateName = findDuplicateName(terms);
  const noun = form.scale === 'numeric' ? 'terms' : 'labels';
  if (!name) return { field: 'name', message: 'Give it a name.' };
  if (allForms.find((other) => foldName(other.name.trim()) === foldName(name)) !== form) {
    return { field: 'name', message: `Something else is called ${name} already.` };
  }
  if (form.scale === 'numeric' && !((form.min ?? NaN) < (form.max ?? NaN))) {
    return { field: 'range', message: 'Give a lowest value, and a highest value above it.' };
  }
  if (terms.length < 2)
    return { field: 'terms', message: `Name at least two ${noun}, with commas between them.` };
  return duplicateName
    ? { field: 'terms', message: `${duplicateName} stands twice among the ${noun}.` }
    : undefined;
}

function toVariable(form: VariableForm): Variable {
  const { role, scale, min = 0, max = 1 } = form;
  const [name, termNames] = [form.name.trim(), parseTermNames(form)];
  if (scale !== 'numeric') return createCategoricalVariable(name, role, scale, termNames);
  const terms = createUniformTriangles(min, max, termNames.length).map((shape, index) => ({
    name: termNames[index],
    shape,
  }));
  return { name, role, scale, min, max, terms, unit: form.unit.trim() || undefined };
}

/**
 * Returns the text of a rule base with the variables of `forms` and no rules. Every form must pass
 * `validateForm`.
 */
export function printSkeleton(title: string, forms: readonly VariableForm[]): string {
  const variables = (['input', 'output'] as const).flatMap((role) =>
    forms.filter((form) => form.role === role).map(toVariable),
  );
  return `${HEADER_COMMENT}\n${printRuleBase({ ...createEmptyRuleBase(), title: title.trim() || undefined, variables })}`;
}

/**
 * Returns a .frb file name from the first 60 characters of `title`, without the characters that Windows
 * forbids.
 */
export function titleToFileName(title: string): string {
  const sanitizedTitle = title.replace(/[<>:"/\\|?*\p{Cc}\s]+/gu, ' ').trim();
  return `${[...sanitizedTitle].slice(0, 60).join('') || 'Untitled'}.frb`;
}
