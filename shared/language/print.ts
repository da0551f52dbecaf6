// Prints a rule base and its parts as text that parses back to equal values.
export { printRuleBase } from './print/rule-base';
export { printCondition, printConsequent, printRule } from './print/rules';
export { printName, printShape } from './print/values';
