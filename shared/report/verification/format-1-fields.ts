// Format 1 pages don't mark their fields, so this finds them by their position in that format's fixed layout.
import type { Model } from '../../inference/model';
import { printRule } from '../../language/print';
import { STATUSES } from '../../rule-base';
import {
  findElements,
  getAttribute,
  getChildElements,
  getChildren,
  getText,
  hasClass,
  normaliseText,
  type Element,
  type Node,
} from '../dom';
import { getConclusionId, type ConclusionId, type FieldId } from '../fields';
import type { ShownField } from './check-fields';

/** The `computeDigest` of the normalised text of the style sheet that every format 1 page has. */
export const FORMAT_1_STYLE_DIGEST = '4e57aa74fbe2';

/** For each term in the page's header, the pattern of its description, and the field of each capture group. */
const HEADER_PATTERNS = new Map<string, [RegExp, ...FieldId[]]>([
  ['Rule base', [/^(.*), (\S+ rules?)$/, 'file', 'rule-count']],
  ['SHA-256', [/^(.*)$/, 'sha256']],
  ['Data', [/^(.*)$/, 'data']],
  ['Made', [/^(.*), by Lacuna (.*)$/, 'made', 'version']],
]);

const findByName = (root: Node, tagName: string): Element[] =>
  findElements(root, (element) => element.tagName === tagName);
const getBodyRows = (table: Element | undefined): Element[] =>
  getChildElements(table, 'tbody').flatMap((body) => getChildElements(body, 'tr'));
const isBadge = (node: Node): boolean => hasClass(node, 'status');

class Format1FieldCollector {
  readonly fields: ShownField[] = [];
  private readonly ruleTexts: string[];

  constructor(private readonly model: Model) {
    this.ruleTexts = model.base.rules.map((rule) => normaliseText(printRule(model.base, rule)));
  }

  collectPage(document: Node): void {
    for (const title of findByName(document, 'h1')) this.addField('title', title);
    for (const list of findByName(document, 'header').flatMap((header) => getChildElements(header, 'dl')))
      this.collectHeader(list);
    for (const section of findByName(document, 'main').flatMap((main) => getChildElements(main, 'section'))) {
      const rowNumber = /^row-(\d+)$/.exec(getAttribute(section, 'id') ?? '')?.[1];
      const heading = getText(getChildren(section)[0]);
      if (rowNumber) this.collectRowSection(section, Number(rowNumber) - 1);
      else if (heading === 'Conclusions') this.collectSummary(section);
      else if (heading === 'Weights of the inputs') this.collectWeights(section);
      else findByName(section, 'li').forEach((line, lineIndex) => this.addField(`line/${lineIndex}`, line));
    }
    // A conclusion outside the layout belongs to no row, so it gets an id that no record has.
    const collectedNodes = new Set(this.fields.map(({ node }) => node));
    for (const heading of findByName(document, 'h3')) {
      if (!collectedNodes.has(heading)) this.collectHeadline(heading, getConclusionId(-1, -1));
    }
  }

  private addField(id: FieldId, node: Node | undefined, text = getText(node)): void {
    if (node) this.fields.push({ id, node, text });
  }

  private getConclusionId(rowIndex: number, outputIndex: number): ConclusionId {
    return getConclusionId(rowIndex, this.model.outputs[outputIndex]);
  }

  private collectHeader(list: Element): void {
    const descriptions = getChildElements(list, 'dd');
    getChildElements(list, 'dt').forEach((term, index) => {
      const [pattern, ...ids] = HEADER_PATTERNS.get(getText(term)) ?? [];
      const groups = pattern?.exec(getText(descriptions[index]));
      ids.forEach((id, idIndex) => this.addField(id, descriptions[index], groups?.[idIndex + 1]));
    });
  }

  private collectHeadline(headline: Element, id: ConclusionId): void {
    this.addField(`${id}/value`, headline, getText(headline, isBadge));
    const badges = findElements(headline, isBadge).filter((badge) => getText(badge) !== 'weak');
    for (const badge of badges) this.addField(`${id}/status`, badge);
    if (badges.length === 0) this.addField(`${id}/status`, headline, '');
  }

  private collectRowName(node: Node | undefined, rowIndex: number, pattern: RegExp): void {
    const [, rowNumber, label] = pattern.exec(getText(node)) ?? [];
    this.addField(`row/${rowIndex}/number`, node, rowNumber);
    if (label) this.addField(`row/${rowIndex}/label`, node, label);
  }

  private collectSummary(section: Element): void {
    const [countTable, ...rowTables] = getChildElements(section, 'table');
    getBodyRows(countTable).forEach((row, outputIndex) =>
      getChildElements(row, 'td').forEach((cell, statusIndex) =>
        this.addField(`count/${this.model.outputs[outputIndex]}/${STATUSES[statusIndex]}`, cell),
      ),
    );
    rowTables.flatMap(getBodyRows).forEach((row, rowIndex) => {
      this.collectRowName(getChildElements(row, 'th')[0], rowIndex, /^(\d+) ?(.*)$/);
      const [inputs, conclusions, reasons] = getChildElements(row, 'td');
      if (getText(inputs) === 'Could not be read' && getText(conclusions) === 'undecided')
        return this.addField(`row/${rowIndex}/fault`, reasons);
      this.addField(`row/${rowIndex}/inputs`, inputs);
      const headlines = getChildElements(conclusions, 'p');
      // `model.outputs` is included so that a removed headline gives an empty field.
      for (let index = 0; index < Math.max(headlines.length, this.model.outputs.length); index++) {
        const id = this.getConclusionId(rowIndex, index);
        if (headlines[index]) this.collectHeadline(headlines[index], id);
        else this.addField(`${id}/value`, conclusions ?? row, '');
        this.addField(`${id}/notes`, getChildElements(reasons, 'p')[index]);
      }
    });
  }

  private collectWeights(section: Element): void {
    const { outputs, base } = this.model;
    getChildElements(section, 'section').forEach((outputSection, outputIndex) => {
      for (const row of getBodyRows(getChildElements(outputSection, 'table')[0])) {
        const inputName = getText(getChildren(row)[0]);
        const input = base.variables.findIndex(({ name }) => normaliseText(name) === inputName);
        this.addField(`weight/${outputs[outputIndex]}/${input}`, getChildren(row).at(-1));
      }
    });
  }

  private collectRowSection(section: Element, rowIndex: number): void {
    if (hasClass(section, 'row'))
      this.collectRowName(getChildren(section)[0], rowIndex, /^Row (\d+)(?:: (.*))?$/);
    const [inputs, ...headlines] = getChildElements(section, 'p');
    this.addField(`row/${rowIndex}/inputs`, inputs);
    headlines.forEach((headline, index) =>
      this.collectHeadline(headline, this.getConclusionId(rowIndex, index)),
    );
    getChildElements(section, 'section').forEach((conclusionSection, outputIndex) => {
      const id = this.getConclusionId(rowIndex, outputIndex);
      const headings = getChildElements(conclusionSection, 'h3');
      for (const heading of headings) this.collectHeadline(heading, id);
      if (headings.length === 0) this.addField(`${id}/value`, conclusionSection, '');
      const [reason, ...quotedRules] = getChildElements(conclusionSection, 'p');
      this.addField(`${id}/notes`, reason);
      for (const rule of quotedRules) this.addField(`rule/${this.ruleTexts.indexOf(getText(rule))}`, rule);
      this.addField(`${id}/value`, findByName(conclusionSection, 'figcaption').at(-1));
    });
  }
}

export function findFormat1Fields(document: Node, model: Model): ShownField[] {
  const collector = new Format1FieldCollector(model);
  collector.collectPage(document);
  return collector.fields;
}
