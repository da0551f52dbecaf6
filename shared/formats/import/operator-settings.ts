// Other tools set operators per rule or per block. Lacuna sets them per output.
import { InputError } from '../../problem';
import type { OutputSettings, Settings } from '../../rule-base';
import { quoteImportedText, type ImportedOperator } from './imported-rule-base';

type OperatorKey = 'and' | 'or' | 'implication' | 'aggregation' | 'defuzzifier';
const OPERATOR_KEYS: readonly OperatorKey[] = ['and', 'or', 'implication', 'aggregation', 'defuzzifier'];

/**
 * Returns the value of `operator`. Throws `InputError` if it is unsupported, or at `line` if it is missing.
 * `purpose` names its role in the message.
 */
export function requireOperator<Value>(
  operator: ImportedOperator<Value> | undefined,
  purpose: string,
  line: number,
): Value {
  if (operator?.value !== undefined) return operator.value;
  if (!operator || /^(?:none|)$/i.test(operator.sourceName)) {
    throw new InputError(`The file names no method for ${purpose}, and one is needed here.`, line);
  }
  throw new InputError(
    `Lacuna has no method like ${quoteImportedText(operator.sourceName)} for ${purpose}.`,
    operator.line,
  );
}

/** Collects the operators that each output's rules use, and writes them to the settings. */
export class OperatorCollector {
  private readonly operatorsByOutput = new Map<number, Partial<Pick<OutputSettings, OperatorKey>>>();

  setOperator<K extends OperatorKey>(output: number, key: K, value: OutputSettings[K]): void {
    this.operatorsByOutput.set(output, { ...this.operatorsByOutput.get(output), [key]: value });
  }

  /**
   * Records that a rule for `output` uses `operator` for `key`. Throws `InputError` at `line` if a different
   * operator was recorded.
   */
  recordOperator<K extends OperatorKey>(
    output: number,
    key: K,
    operator: ImportedOperator<OutputSettings[K]> | undefined,
    line: number,
  ): void {
    const previousValue = this.operatorsByOutput.get(output)?.[key];
    if (previousValue !== undefined && previousValue === operator?.value) return;
    const purpose = key === 'and' || key === 'or' ? `"${key}"` : key;
    const value = requireOperator(operator, purpose, line);
    if (previousValue === undefined) return this.setOperator(output, key, value);
    throw new InputError(
      `This rule needs ${value} for ${purpose}, and another with the same output needs ${previousValue}. Lacuna has one for each output.`,
      line,
    );
  }

  /** Writes the operators to `settings`: globally if all outputs agree, otherwise per output. */
  applyToSettings(settings: Settings): void {
    for (const key of OPERATOR_KEYS) {
      const entries = [...this.operatorsByOutput].filter(([, operators]) => operators[key] !== undefined);
      const isShared = new Set(entries.map(([, operators]) => operators[key])).size === 1;
      for (const [output, operators] of entries) {
        if (operators[key] !== settings[key])
          Object.assign(isShared ? settings : (settings.byOutput[output] ??= {}), { [key]: operators[key] });
      }
    }
  }
}
