import { UniqueNameAllocator } from '../unique-names';
import type { ToolTarget } from './targets';

const parseWordSet = (list: string): Set<string> => new Set(list.split(/\s+/));

/** fuzzylite's keywords, hedges and functions. Case-sensitive. */
const FUZZYLITE_RESERVED_WORDS =
  parseWordSet(`if is then and or with not any very somewhat seldom extremely nan inf
  abs fabs acos asin atan atan2 acosh asinh atanh ceil cos cosh exp floor fmod log log10 log1p pow round
  sin sinh sqrt tan tanh gt ge eq neq le lt min max`);

/** FCL's keywords. Case-insensitive. */
const FCL_RESERVED_WORDS =
  parseWordSet(`abs accu act and asum bdif bsum coa cog cogf cogs cos cosine default defuzzify dmax dmin dsigm
  einstein enabled end_defuzzify end_function_block end_fuzzify end_ruleblock end_var exp function function_block
  fuzzify gauss gauss2 gbell hamacher if is lm ln lock log max method min mm nc nipmax nipmin not nsum option or probor prod
  range real rm rule ruleblock sigm sin singletons sum tan term then trape trian var var_input var_output with`);

/** Allocates unique identifiers of ASCII letters, digits and underscores, which every target accepts. */
export class IdentifierAllocator {
  private readonly names = new UniqueNameAllocator('_');

  constructor(private readonly target: ToolTarget) {}

  /**
   * Returns an identifier based on `requestedName`. `prefix` is prepended if the name does not start with a
   * letter.
   */
  allocate(requestedName: string, prefix: string): string {
    const asciiName = requestedName
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .replace(/\W+/g, '_')
      .replace(/^_|_$/g, '');
    const name = /^[a-z]/i.test(asciiName) ? asciiName : `${prefix}${asciiName && '_'}${asciiName}`;
    const isKeyword =
      FUZZYLITE_RESERVED_WORDS.has(name) ||
      (this.target.startsWith('fcl') && FCL_RESERVED_WORDS.has(name.toLowerCase()));
    return this.names.allocate(isKeyword ? `${name}_` : name, prefix);
  }
}
