// A field is an element that shows one value of the record, and names it in an attribute. Verification finds
// fields by that attribute alone, so their position, style and surrounding words are free to change.
import { markup, type HtmlContent, type Markup } from './html';

export const FIELD_ATTRIBUTE = 'data-field';

type ConclusionProperty =
  'value' | 'status' | 'interval' | 'notes' | `caution/${string}` | 'value-mark' | `interval-mark/${number}`;

/** Rows, rules and lines are indexed from 0. Outputs and inputs are indices in `RuleBase.variables`. */
export type FieldId =
  | 'title'
  | 'file'
  | 'rule-count'
  | 'sha256'
  | 'method'
  | 'data'
  | 'made'
  | 'version'
  | `line/${number}`
  | `rule/${number}`
  | `weight/${number}/${number}`
  | `count/${number}/${string}`
  | `row/${number}/${'number' | 'label' | 'inputs' | 'fault'}`
  | `${ConclusionId}/${ConclusionProperty}`;

export type ConclusionId = `row/${number}/${number}`;

export const getConclusionId = (rowIndex: number, output: number): ConclusionId =>
  `row/${rowIndex}/${output}`;

export const renderFieldAttribute = (id: FieldId): Markup => markup` ${FIELD_ATTRIBUTE}="${id}"`;

export function renderField(id: FieldId, content: HtmlContent, className?: string): Markup {
  return markup`<span${className && markup` class="${className}"`}${renderFieldAttribute(id)}>${content}</span>`;
}

/** Returns the lines of the rule text, as they are numbered in `line/` fields. */
export const splitRuleText = (text: string): string[] => text.replace(/\n$/, '').split('\n');
