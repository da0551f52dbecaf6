import { foldName, suggestName } from '../../language/names';
import { InputError } from '../../problem';
import { quoteImportedText, type ImportedVariable } from './imported-rule-base';

interface NameReference {
  text: string;
  line: number;
  column?: number;
}

/**
 * Resolves the variable and term names in rules to indices. An exact match, as other tools require, takes
 * precedence over a folded match.
 */
export class NameResolver {
  private readonly indexCache = new Map<readonly { name: string }[], Map<string, number>>();

  /** Only the variables from `firstIndex` onwards are in scope. */
  constructor(
    readonly variables: readonly ImportedVariable[],
    private readonly firstIndex = 0,
  ) {}

  /**
   * Returns the variable's index. An input and an output may share a name, so a variable with `role` takes
   * precedence.
   */
  resolveVariable(reference: NameReference, role: ImportedVariable['role']): number {
    const nameIndex = this.getNameIndex(this.variables, this.firstIndex, (variable) => [
      `${variable.role} `,
      'any ',
    ]);
    const variableIndex =
      nameIndex.get(`=${role} ${reference.text}`) ??
      nameIndex.get(`=any ${reference.text}`) ??
      nameIndex.get(`~any ${foldName(reference.text)}`);
    return (
      variableIndex ??
      throwUnknownName(reference, this.variables.slice(this.firstIndex), 'No variable is called')
    );
  }

  resolveOutput(reference: NameReference): number {
    const variableIndex = this.resolveVariable(reference, 'output');
    if (this.variables[variableIndex].role === 'output') return variableIndex;
    const message = `${quoteImportedText(reference.text)} is an input, so a rule can't conclude it.`;
    throw new InputError(message, reference.line, reference.column);
  }

  resolveTerm(variableIndex: number, reference: NameReference): number {
    const { terms, name } = this.variables[variableIndex];
    const nameIndex = this.getNameIndex(terms, 0, () => ['']);
    const termIndex = nameIndex.get(`=${reference.text}`) ?? nameIndex.get(`~${foldName(reference.text)}`);
    return termIndex ?? throwUnknownName(reference, terms, `${name} has no term`);
  }

  /**
   * Returns the cached map from names in `list` to indices. Keys start with `=` for an exact name and `~` for
   * a folded one.
   */
  private getNameIndex<Named extends { name: string }>(
    list: readonly Named[],
    firstIndex: number,
    getPrefixes: (item: Named) => string[],
  ): Map<string, number> {
    return this.indexCache.getOrInsertComputed(list, () => {
      const nameIndex = new Map<string, number>();
      for (let index = list.length - 1; index >= firstIndex; index--) {
        const { name } = list[index];
        for (const prefix of getPrefixes(list[index]))
          nameIndex.set(`=${prefix}${name}`, index).set(`~${prefix}${foldName(name)}`, index);
      }
      return nameIndex;
    });
  }
}

function throwUnknownName(
  reference: NameReference,
  candidates: readonly { name: string }[],
  messagePrefix: string,
): never {
  const suggestion = suggestName(
    reference.text,
    candidates.map(({ name }) => name),
  );
  const hint = suggestion
    ? `Did you mean ${quoteImportedText(suggestion)}?`
    : 'Declare it, or correct the name.';
  throw new InputError(
    `${messagePrefix} ${quoteImportedText(reference.text)}. ${hint}`,
    reference.line,
    reference.column,
  );
}
