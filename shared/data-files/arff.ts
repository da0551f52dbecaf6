// Weka's ARFF, and KEEL's .dat, which is a dialect of it.
import { InputError } from '../problem';
import type { DataColumn } from './data-table';
import { RecordSplitter, type CsvDialect } from './record-splitter';

type Attribute = Omit<DataColumn, 'numbers'>;

export interface ArffHeader {
  attributes: Attribute[];
  /** `line` is the 1-based line of the first attribute, and `dataLine` that of @data. */
  line: number;
  dataLine: number;
  data: string;
  dialect: CsvDialect;
}

const COMMENT = /^[ \t]*%.*/gm;
const KEYWORD = /^@(\w+)\s*(.*)$/;
const ATTRIBUTE_DECLARATION = /^('(?:[^'\\]|\\.)*'|"[^"]*"|[^\s{]+)\s*(.*)$/;
export const DATA_DIRECTIVE = /^[ \t]*@data\b.*\n/im;

export function isArff(text: string): boolean {
  const firstLine = /^[ \t]*[^%\s].*/m.exec(text)?.[0];
  return /^\s*@(relation|attribute)\b/i.test(firstLine ?? '');
}

function detectDialect(text: string): CsvDialect {
  return { delimiter: ',', quote: /(^|[,{])[ \t]*"/m.test(text) ? '"' : "'", escape: '\\' };
}

function parseList(text: string): string[] {
  const [row] = new RecordSplitter(detectDialect(text)).split(`${text}\n`, true);
  return row.cells.map((cell) => cell.trim());
}

const unquoteName = (text: string): string =>
  /^(['"]).*\1$/.test(text) ? text.slice(1, -1).replace(/\\(.)/g, '$1') : text;

function parseAttribute(declaration: string, line: number): Attribute {
  const [, rawName, type] = ATTRIBUTE_DECLARATION.exec(declaration) ?? [];
  if (!rawName) throw new InputError('This @attribute has no name. Give it a name and a type.', line);
  const name = unquoteName(rawName);
  if (type.startsWith('{')) {
    const end = type.lastIndexOf('}');
    if (end < 0) throw new InputError(`The labels of ${name} have no closing }. Add it.`, line);
    return { name, type: 'labels', labels: parseList(type.slice(1, end)) };
  }
  if (/^relational/i.test(type)) {
    throw new InputError(`${name} is a table within the table. Flatten it into ordinary columns.`, line);
  }
  return { name, type: /^(string|date)/i.test(type) ? 'text' : 'numbers' };
}

export function parseArffHeader(text: string): ArffHeader {
  const directiveMatch = DATA_DIRECTIVE.exec(text);
  if (!directiveMatch)
    throw new InputError('There is no @data line. Put one between the attributes and the rows.', 1);
  const lines = text.slice(0, directiveMatch.index).split('\n');
  const attributes: Attribute[] = [];
  const roles = new Map<string, Attribute['role']>();
  let line = 0;
  lines.forEach((lineText, lineIndex) => {
    const [, keyword = '', argumentText] = KEYWORD.exec(lineText.trim()) ?? [];
    const role = /^inputs?$/i.test(keyword) ? 'input' : /^outputs?$/i.test(keyword) ? 'output' : undefined;
    if (role) for (const name of parseList(argumentText)) roles.set(name.toLowerCase(), role);
    if (keyword.toLowerCase() !== 'attribute') return;
    attributes.push(parseAttribute(argumentText, lineIndex + 1));
    line ||= lineIndex + 1;
  });
  if (attributes.length === 0)
    throw new InputError('No @attribute names a column. Add one for each.', lines.length);
  for (const attribute of attributes) {
    const role = roles.get(attribute.name.toLowerCase());
    if (role) attribute.role = role;
  }
  const data = text.slice(directiveMatch.index + directiveMatch[0].length);
  return {
    attributes,
    line,
    dataLine: lines.length,
    data,
    dialect: detectDialect(text.replace(COMMENT, '')),
  };
}

/**
 * Expands a sparse row such as `{1 x, 3 y}`: omitted columns get 0, or their first label. A malformed row is
 * returned unchanged.
 */
function expandSparseRow(row: string, { attributes, dialect: { quote } }: ArffHeader): string {
  const cells = attributes.map(({ labels }) => (labels ? quote + labels[0] + quote : '0'));
  for (const entry of row
    .trim()
    .slice(1, -1)
    .match(/(?:'[^']*'|"[^"]*"|[^,])+/g) ?? []) {
    const [, index, value] = /^(\d+)\s+(.*)$/.exec(entry.trim()) ?? [];
    if (Number(index) < attributes.length) cells[Number(index)] = value;
    else if (entry.trim() !== '') return row;
  }
  return cells.join(',');
}

/**
 * Converts ARFF data lines to ordinary comma-separated lines. Comments, which may contain unbalanced quotes,
 * become blank lines.
 */
export function normalizeArffRows(lines: string, header: ArffHeader): string {
  return lines
    .replace(COMMENT, '')
    .replaceAll('<null>', '?')
    .replace(/^[ \t]*\{.*\}[ \t]*$/gm, (row) => expandSparseRow(row, header));
}
