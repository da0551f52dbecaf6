// Finds markup that could hide, move or replace content. No release writes any, whatever its wording and style.
import { findElements, getAttribute, getText, type Element, type Node } from '../dom';
import { quoteExcerpt, type PageFinding } from './difference';

const splitWords = (words: string): Set<string> => new Set(words.split(/\s+/));

const ALLOWED_ELEMENTS =
  splitWords(`html head meta title style body header main footer section div h1 h2 h3 h4 h5 h6
  p span strong em b i sub sup br code a dl dt dd ol ul li table caption thead tbody tr th td figure figcaption
  svg g path polyline line rect circle text`);
const ALLOWED_ATTRIBUTES =
  splitWords(`id class lang role aria-label data-field scope colspan href charset name content
  http-equiv viewBox x y x1 x2 y1 y2 cx cy r width height d points`);

/** Matches the usual ways to hide or replace text in CSS. Colours and overlaps can't be judged without rendering. */
const HIDING_STYLE_PATTERN =
  /@import|\\|\/\*|(?<![\w-])(?:display\s*:\s*none|(?:content-)?visibility\s*:|(?:opacity|position|clip(?:-path)?|transform|scale|translate|zoom|filter|mask|text-indent)\s*:|overflow\s*:\s*(?:hidden|clip)|font(?:-size)?\s*:\s*0(?![.\d])|color\s*:\s*transparent|content\s*:[^;}]*["'][^"';}]*\d)[^;}]*/i;

function isAllowedAttribute(element: Element, name: string): boolean {
  if (name === 'transform') return element.tagName === 'text';
  if (name === 'http-equiv') return getAttribute(element, name) === 'Content-Security-Policy';
  return ALLOWED_ATTRIBUTES.has(name);
}

function describeViolation(element: Element): string | undefined {
  if (!ALLOWED_ELEMENTS.has(element.tagName))
    return `A <${element.tagName}> was added. Reports have none, since it could hide or change what is shown.`;
  const attribute = element.attrs.find(({ name }) => !isAllowedAttribute(element, name));
  if (attribute) {
    const text = getText(element);
    return `${text ? quoteExcerpt(text) : `A <${element.tagName}>`} has a "${attribute.name}" attribute, which could hide or change what is shown.`;
  }
  const declaration = element.tagName === 'style' && HIDING_STYLE_PATTERN.exec(getText(element))?.[0];
  return declaration
    ? `It has ${quoteExcerpt(declaration.trim())}, which could hide or change what is shown.`
    : undefined;
}

export function* checkVisibility(document: Node, recordElement: Element): Generator<PageFinding> {
  for (const node of findElements(document, (element) => element !== recordElement)) {
    const message = describeViolation(node);
    if (message) yield { node, message };
  }
}
