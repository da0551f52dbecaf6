import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { InputError } from '../../problem';
import { normaliseLineEndings } from '../../text/line-endings';

/**
 * Tag and attribute names are lower-cased and have no namespace prefix, because FML writers differ in both.
 */
export interface XmlElement {
  tag: string;
  /** The tag in its original case, for messages. */
  sourceTag: string;
  attributes: Map<string, string>;
  children: XmlElement[];
  text: string;
  line: number;
}

type ParsedNode = Record<string | symbol, unknown>;

const ATTRIBUTES_KEY = ':@';
const TEXT_KEY = '#text';
const METADATA_KEY = XMLParser.getMetaDataSymbol() as symbol;

/**
 * Parses `source` and returns its root element. Throws `InputError` for malformed XML and for entity
 * declarations.
 */
export function parseXmlDocument(source: string): XmlElement {
  const text = normaliseLineEndings(source);
  const startOffset = Math.max(0, text.search(/\S/));
  const getLineNumber = createLineCounter(text);
  const entityOffset = text.indexOf('<!ENTITY');
  if (entityOffset >= 0)
    throw new InputError(
      'This file declares XML entities, which FML has no use for. Write them out.',
      getLineNumber(entityOffset),
    );

  const xml = text.slice(startOffset);
  const firstLine = getLineNumber(startOffset);
  const validationResult = XMLValidator.validate(xml);
  if (validationResult !== true) {
    const { msg, line, col } = validationResult.err;
    throw new InputError(`This is not well-formed XML. ${msg.slice(0, 200)}`, firstLine + line - 1, col);
  }

  const toElements = (nodes: ParsedNode[]): XmlElement[] =>
    nodes.flatMap((node) => {
      const sourceTag = Object.keys(node).find((key) => key !== ATTRIBUTES_KEY && key !== TEXT_KEY);
      if (sourceTag === undefined) return [];
      const line = getLineNumber(
        startOffset + ((node[METADATA_KEY] as { startIndex?: number } | undefined)?.startIndex ?? 0),
      );
      const childNodes = node[sourceTag] as ParsedNode[];
      const attributes = Object.entries((node[ATTRIBUTES_KEY] ?? {}) as Record<string, string>);
      return {
        tag: sourceTag.toLowerCase(),
        sourceTag,
        attributes: new Map(attributes.map(([name, value]) => [name.slice(2).toLowerCase(), value])),
        text: childNodes.map((child) => child[TEXT_KEY] ?? '').join(''),
        line,
        children: toElements(childNodes),
      };
    });
  const [root] = toElements(parseNodes(xml));
  if (!root) throw new InputError('This file holds no XML element.', 1);
  return root;
}

function parseNodes(xml: string): ParsedNode[] {
  const parser = new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    ignoreDeclaration: true,
    ignorePiTags: true,
    removeNSPrefix: true,
    parseTagValue: false,
    htmlEntities: true,
    captureMetaData: true,
  });
  try {
    return parser.parse(xml) as ParsedNode[];
  } catch (error) {
    throw new InputError(`This XML can't be read. ${(error as Error).message.slice(0, 200)}`, 1);
  }
}

/**
 * Returns a function that maps an offset in `text` to its 1-based line number. Successive offsets must not
 * decrease.
 */
function createLineCounter(text: string): (offset: number) => number {
  let line = 1;
  let lineEnd = text.indexOf('\n');
  return (offset) => {
    for (; lineEnd >= 0 && lineEnd < offset; lineEnd = text.indexOf('\n', lineEnd + 1)) line++;
    return line;
  };
}

export function findChildElement(element: XmlElement, ...tags: string[]): XmlElement | undefined {
  return element.children.find((child) => tags.includes(child.tag));
}

/** Returns the first child with one of `tags`. Throws `InputError` if there is none. */
export function requireChildElement(element: XmlElement, ...tags: string[]): XmlElement {
  const child = findChildElement(element, ...tags);
  if (child) return child;
  throw new InputError(`<${element.sourceTag}> needs a <${tags[0]}> inside it.`, element.line);
}
