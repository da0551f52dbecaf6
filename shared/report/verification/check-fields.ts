// Compares the fields that a page shows with those that its record implies.
import { findElements, getAttribute, getText, normaliseText, type Element, type Node } from '../dom';
import { FIELD_ATTRIBUTE } from '../fields';
import { describeTextMismatch, quoteExcerpt, quoteFirstDifference, type PageFinding } from './difference';
import type { ExpectedField } from './expected-fields';

export interface ShownField {
  /** A `FieldId`, unless the page was edited. */
  id: string;
  node: Node;
  text: string;
}

/** The attributes that position a chart's mark on the axis, by element name. */
const MARK_ATTRIBUTES = new Map([
  ['line', ['x1', 'x2']],
  ['rect', ['x', 'width']],
]);

export const isField = (node: Node): boolean => getAttribute(node, FIELD_ATTRIBUTE) !== undefined;

function readFieldText(element: Element): string {
  return (
    MARK_ATTRIBUTES.get(element.tagName)
      ?.map((name) => getAttribute(element, name))
      .join(' ') ?? getText(element)
  );
}

export function findShownFields(document: Node): ShownField[] {
  return findElements(document, isField).map((node) => ({
    id: getAttribute(node, FIELD_ATTRIBUTE) ?? '',
    node,
    text: readFieldText(node),
  }));
}

function describeFieldMismatch({ node, text }: ShownField, expected: ExpectedField): string {
  const expectedText = normaliseText(expected.text);
  if (!MARK_ATTRIBUTES.has(node.nodeName)) return describeTextMismatch(text, expectedText);
  return `The chart marks ${expected.description} at ${quoteFirstDifference(text, expectedText).join(', but it should be at ')}.`;
}

/** Yields a finding for each shown field that is wrong or unknown, then for each required one that is absent. */
export function* checkFields(
  document: Node,
  shownFields: readonly ShownField[],
  expectedFields: Iterable<ExpectedField>,
): Generator<PageFinding> {
  const expectedById = new Map<string, ExpectedField>();
  for (const field of expectedFields) expectedById.set(field.id, field);
  for (const field of shownFields) {
    const { id, node, text } = field;
    const expected = expectedById.get(id);
    if (!expected)
      yield { node, message: `The page shows ${quoteExcerpt(text)}, which the record doesn't have.` };
    else if (!(expected.accepts?.(text) ?? text === normaliseText(expected.text)))
      yield { node, message: describeFieldMismatch(field, expected) };
  }
  const shownIds = new Set(shownFields.map(({ id }) => id));
  for (const { id, optional, description } of expectedById.values()) {
    if (!optional && !shownIds.has(id)) yield { node: document, message: `It doesn't show ${description}.` };
  }
}
