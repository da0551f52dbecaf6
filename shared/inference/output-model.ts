import type { Settings } from '../rule-base';
import { DecisionTable, type TableSummary } from '../decision-table/decision-table';
import { createConjunctiveRules, type ConjunctiveRules } from '../decision-table/conjunctive-rules';
import { TableRows } from '../decision-table/table-rows';
import { computeEffectiveWeights, type InputWeight } from '../decision-table/effective-weights';
import type { OutputRules } from './output-rules';

/** One output's conjunctive rules, decision table and weights, each computed lazily. */
export class OutputModel {
  /** The indices of the output's rules in file order, and of the variables in their antecedents. */
  readonly ruleIndices: number[];
  readonly antecedentVariables: number[];
  private cachedConjunctiveRules: ConjunctiveRules | undefined;
  private cachedDecisionTable: DecisionTable | undefined;
  private cachedTableRows: TableRows | undefined;

  constructor(readonly outputRules: OutputRules) {
    this.ruleIndices = [...new Set(outputRules.entries.map(({ rule }) => rule))];
    this.antecedentVariables = outputRules.antecedentVariables;
  }

  get conjunctiveRules(): ConjunctiveRules {
    const { ruleBase, entries, antecedentVariables, termTable } = this.outputRules;
    return (this.cachedConjunctiveRules ??= createConjunctiveRules(
      ruleBase,
      entries,
      antecedentVariables,
      termTable,
    ));
  }

  /** True if `table` requires sampling, which is slower. Calling this performs the exact counting. */
  needsSampling(): boolean {
    return this.decisionTable.needsSampling;
  }

  table(): TableSummary {
    return this.decisionTable.summary;
  }

  getTableRows(): TableRows {
    return (this.cachedTableRows ??= new TableRows(this.conjunctiveRules, this.decisionTable.classes));
  }

  /** Returns each column's gain as `method` measures it: over cuts for `continuous`, unless the labels have no order. */
  getGains(method = this.outputRules.settings.interpolation): number[] {
    return method === 'continuous' && this.outputRules.variable.scale !== 'nominal'
      ? this.decisionTable.cutGains
      : this.table().columns.map(({ gain }) => gain);
  }

  /** Returns the input weights that interpolation uses. `kind` and `method` override the rule base's settings. */
  workingWeights(kind?: Settings['weights'], method?: Settings['interpolation']): InputWeight[] {
    const columnVariables = this.conjunctiveRules.columns.map(({ variable }) => variable);
    const settings = kind ? { weights: kind, weight: {} } : this.outputRules.settings;
    return computeEffectiveWeights(columnVariables, this.antecedentVariables, settings, () =>
      this.getGains(method),
    );
  }

  private get decisionTable(): DecisionTable {
    return (this.cachedDecisionTable ??= new DecisionTable(
      this.conjunctiveRules,
      this.outputRules.termTable,
    ));
  }
}
