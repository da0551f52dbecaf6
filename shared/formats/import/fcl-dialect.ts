import {
  FUZZYLITE_FCL_OPERATORS,
  JFUZZYLOGIC_OPERATORS,
  findValueByName,
  type OperatorNames,
} from '../dialects/operator-names';
import { FUZZYLITE_SHAPES } from '../dialects/shape-names';
import type { ImportedRuleBase } from './imported-rule-base';
import type { NameResolver } from './name-resolver';
import type { ImportTokenCursor, ImportToken } from './tokens';

/**
 * jFuzzyLogic and fuzzylite cannot load each other's files, and each deviates from the standard differently.
 */
export type FclDialect = 'jfuzzylogic' | 'fuzzylite' | 'standard';

export interface FclParserContext {
  cursor: ImportTokenCursor;
  imported: ImportedRuleBase;
  resolver: NameResolver;
  dialect: FclDialect;
  operatorNames: OperatorNames;
}

function mergeOperatorNames(preferred: OperatorNames, fallback: OperatorNames): OperatorNames {
  return {
    conjunctions: { ...fallback.conjunctions, ...preferred.conjunctions },
    disjunctions: { ...fallback.disjunctions, ...preferred.disjunctions },
    defuzzifiers: { ...fallback.defuzzifiers, ...preferred.defuzzifiers },
  };
}

export const FCL_DIALECTS: Record<FclDialect, OperatorNames> = {
  jfuzzylogic: mergeOperatorNames(JFUZZYLOGIC_OPERATORS, FUZZYLITE_FCL_OPERATORS),
  standard: mergeOperatorNames(JFUZZYLOGIC_OPERATORS, FUZZYLITE_FCL_OPERATORS),
  fuzzylite: mergeOperatorNames(FUZZYLITE_FCL_OPERATORS, JFUZZYLOGIC_OPERATORS),
};

/**
 * Detects the dialect: jFuzzyLogic, unless the file has fuzzylite's markers or syntax that jFuzzyLogic
 * rejects. jFuzzyLogic requires ACCU in RULEBLOCK, and fuzzylite in DEFUZZIFY.
 */
export function detectFclDialect(text: string, tokens: readonly ImportToken[]): FclDialect {
  let currentBlock = '';
  let accuBlock = '';
  let isRejectedByJFuzzyLogic = false;
  let hasFuzzyliteMarker = /fuzzylite/i.test(text);
  for (const [tokenIndex, { keyword }] of tokens.entries()) {
    const previousKeyword = tokens[tokenIndex - 1]?.keyword;
    if (keyword === 'defuzzify' || keyword === 'ruleblock') currentBlock = keyword;
    else if (keyword === 'accu') accuBlock = currentBlock;
    else if (keyword === 'real')
      isRejectedByJFuzzyLogic ||=
        previousKeyword !== ':' && tokens[tokenIndex + 1]?.keyword === ';' && currentBlock === '';
    else if (previousKeyword === ':=' && keyword !== 'cosine')
      hasFuzzyliteMarker ||= keyword === 'linear' || !!findValueByName(FUZZYLITE_SHAPES, keyword);
  }
  // fuzzylite accepts rule keywords only in lower case.
  hasFuzzyliteMarker ||= accuBlock === 'defuzzify' && tokens.some((token) => token.text === 'if');
  if (hasFuzzyliteMarker && accuBlock !== 'ruleblock') return 'fuzzylite';
  return isRejectedByJFuzzyLogic || accuBlock === 'defuzzify' ? 'standard' : 'jfuzzylogic';
}
