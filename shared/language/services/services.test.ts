import { describe, expect, it } from 'vitest';
import { applyEdits } from '../edits/text-edits';
import { DECLARATIONS, IRRIGATION, parseWithoutSources, extractCursor } from '../testing/texts';
import { lintDocument } from './lint';
import { getCompletions } from './completion';
import { analyseDocument } from './document';
import { highlightLine } from './highlight';
import { getHover } from './hover';
import { findDefinition, renameSymbol, findReferences } from './navigation';
import { getFoldingRanges, getDocumentSymbols } from './structure';

function analyseAtCursor(marked: string) {
  const { text, offset } = extractCursor(DECLARATIONS + marked);
  return [analyseDocument(text), offset] as const;
}

describe('completion', () => {
  const INPUTS = ['Moisture', 'Heat', 'Soil', 'Stress'];

  it.each([
    ['if Soil is |', ['Clay', 'Loam', 'Coarse sand', 'not', 'unknown']],
    [
      'if Stress is |\nif Heat is Hot then Water is Little',
      ['None', 'Some', 'Severe', 'not', 'at least', 'at most', 'unknown'],
    ],
    ['if Heat is at least H|o then Water is Little', ['Cool', 'Mild', 'Hot']],
    ['if Heat is Hot and (|', [...INPUTS, 'Water', 'Action', 'not']],
    ['if Heat |', ['is', '<', '<=', '>', '>=']],
    ['if Soil |', ['is']],
    ['if Heat > |', []],
    ['if Heat is Hot\n  |', ['and', 'or', 'then']],
    ['if Heat is Hot then |', ['Water', 'Action']],
    ['if Heat is Hot then Action is |', ['Wait', 'Irrigate', 'Inspect']],
    ['if Heat is Hot then Water is Little |', ['and', 'with', 'priority', 'because']],
    ['rule |', []],
    ['rule a: |', ['if', 'if … then …']],
    ['input Rain |', ['from', 'one of', 'ordered']],
    ['case a: given |', INPUTS],
    ['case a: given Soil = |', ['Clay', 'Loam', 'Coarse sand']],
    ['case a: expect |', ['Water', 'Action', 'status of']],
    [
      'case a: expect status of Water is m|',
      ['matched', 'otherwise', 'interpolated', 'extrapolated', 'incomplete', 'undecided'],
    ],
    ['set interpolation = |', ['continuous', 'directed', 'published']],
    ['set match |', ['Water']],
    ['expect Water rises with |', ['Moisture', 'Heat', 'Stress']],
    ['expect Water rises with Heat |', ['away from']],
    ['expect Water rises with Heat away |', ['from']],
    ['expect Water rises with Heat away from |', ['Cool', 'Mild', 'Hot']],
    ['set conflict |', ['Water', 'Action']],
    ['# if Heat is |', []],
    ['title "Heat i|s"', []],
  ])('in %j suggests only valid items', (marked, labels) => {
    expect(getCompletions(...analyseAtCursor(marked)).suggestions.map(({ label }) => label)).toEqual(labels);
  });

  it.each([
    ['if Soil is "Coa|" then', 'Coarse sand', 'if Soil is "Coarse sand" then'],
    ['if Soil is co|', 'Coarse sand', 'if Soil is "Coarse sand"'],
    ['if Heat is then\nca|', 'case', 'if Heat is then\ncase'],
    ['input Rain from 0 to 9\n  te|', 'terms', 'input Rain from 0 to 9\n  terms'],
    [
      'input Rain from 0 to 9\n  Low = int|',
      'interval',
      'input Rain from 0 to 9\n  Low = interval(${1:start}, ${2:end})',
    ],
  ])('in %j inserts %s', (marked, label, expected) => {
    const [document, offset] = analyseAtCursor(marked);
    const { start, end, suggestions } = getCompletions(document, offset);
    const { text } = suggestions.find((suggestion) => suggestion.label === label)!;
    expect(applyEdits(document.text, [{ start, end, text }])).toBe(DECLARATIONS + expected);
  });

  it('triggers automatically only where a number is invalid', () => {
    const isAutoTriggered = (marked: string) => getCompletions(...analyseAtCursor(marked)).autoTrigger;
    expect(
      ['if |', 'if Heat is |', 'case a: given Soil = |', 'expect Water rises with Heat away from |'].filter(
        (marked) => !isAutoTriggered(marked),
      ),
    ).toEqual([]);
    expect(
      [
        'case a: given Heat = |',
        'otherwise Water = |',
        'input R from 0 to 1 A = |',
        'set reach = |',
        'set match = |',
        'if Heat |',
      ].filter(isAutoTriggered),
    ).toEqual([]);
  });
});

describe('hover', () => {
  it('plots all terms of the variable and highlights the hovered term', () => {
    const { title, lines, plot } = getHover(
      ...analyseAtCursor('if Moisture is Mo|ist then Water is Little'),
    )!;
    expect([title, ...lines]).toEqual(['Moisture is Moist', 'triangle(22, 30, 38)', 'Used once.']);
    expect(plot!.curves.map(({ highlighted }) => highlighted)).toEqual([false, true, false]);
    expect(plot!.curves[1].vertices).toContainEqual([30, 1]);
  });

  it.each([
    ['expect Water rises with Heat aw|ay from Mild', 'away from', 'both sides'],
    ['expect Water rises with Heat away fr|om Mild', 'away from', 'both sides'],
    ['expect Water rises with Heat away from Mi|ld', 'Heat is Mild', 'Used once.'],
    ['set mat|ch Water = 0.3', 'match', 'gives way to interpolation'],
  ])('in %j describes %s', (marked, title, description) => {
    const hover = getHover(...analyseAtCursor(marked))!;
    expect([hover.title, hover.lines.join()]).toEqual([title, expect.stringContaining(description)]);
  });

  it('describes a keyword or a setting, but not a name spelled like one', () => {
    expect(
      getHover(...analyseAtCursor('if Heat is Hot then Water is Little prio|rity 2'))!.lines[0],
    ).toContain('highest priority');
    expect(getHover(...analyseAtCursor('set clo|sest = 3'))!.lines[0]).toContain('closest rules');
    expect(
      getHover(...analyseAtCursor('rule prio|rity: if Heat is Hot then Water is Little')),
    ).toBeUndefined();
  });
});

describe('a symbol', () => {
  const SHARED_TERM_NAME =
    'input Oil one of Hot\nif Oil is Hot and Heat is h|ot then Water = Heat\ncase: given Heat = "Hot" # Hot';

  it("resolves to its declaration and references, excluding another variable's term", () => {
    const [document, offset] = analyseAtCursor(SHARED_TERM_NAME);
    expect(findDefinition(document, offset)!.start).toBe(DECLARATIONS.indexOf('Hot'));
    expect(findReferences(document, offset).map(({ start, end }) => document.text.slice(start, end))).toEqual(
      ['Hot', 'hot', '"Hot"'],
    );
  });

  it('is renamed at every reference, with quotes if required', () => {
    const document = analyseDocument(`${IRRIGATION}set weight Heat = 1\nexpect Water rises with Heat`);
    const renamed = renameSymbol(document, IRRIGATION.indexOf('Heat'), 'Air heat');
    expect(applyEdits(document.text, 'edits' in renamed ? renamed.edits : [])).toBe(
      document.text.replaceAll('Heat', '"Air heat"'),
    );
  });

  it.each([
    ['Mild', 'Just right', '"Just right"'],
    ['Heat', 'away', 'away'],
    ['Water', 'Dose', 'Dose'],
  ])('%s is renamed to %s in a direction and in `set match`', (oldName, newName, printedName) => {
    const text = `${DECLARATIONS}set match Water = 0.3\nexpect Water rises with Heat away from Mild`;
    const renamed = renameSymbol(analyseDocument(text), text.indexOf(oldName), newName);
    expect(applyEdits(text, 'edits' in renamed ? renamed.edits : [])).toBe(
      text.replaceAll(oldName, printedName),
    );
  });

  it.each([
    [SHARED_TERM_NAME, 'mild', 'already means'],
    ['if Heat is |Hot or Heat is unknown then Water = 1', 'Unknown', 'already means'],
    [SHARED_TERM_NAME, ' ', 'Type a name'],
    ['if Heat is |Hot then Water = 1\nif Heat is Hot then', 'Warm', 'Mend line 14'],
  ])('%#: is not renamed if that could change name resolution', (marked, name, reason) => {
    expect(renameSymbol(...analyseAtCursor(marked), name)).toEqual({
      rejectReason: expect.stringContaining(reason),
    });
  });
});

describe('structure', () => {
  const document = analyseDocument(`${IRRIGATION}# one\n# two`);

  it('lists the document symbols', () => {
    const documentSymbols = getDocumentSymbols(document);
    expect(documentSymbols[1]).toMatchObject({
      name: 'Heat',
      detail: 'input from -5 to 45',
      children: { length: 3 },
    });
    expect(documentSymbols.slice(6).map(({ name }) => name.slice(0, 13))).toEqual([
      'set closest =',
      'drought',
      'soaked',
      'if Stress is ',
      'otherwise Act',
      'heat wave',
      'network Water',
    ]);
  });

  it('folds by statement, grouping a case with its expectations', () => {
    expect(
      getFoldingRanges(document)
        .map(({ startLine, endLine, kind }) => `${startLine}-${endLine}${kind ?? ''}`)
        .join(' '),
    ).toBe('3-6 7-8 11-13 18-19 20-21 25-28 32-33network 34-35comment');
  });
});

describe('lint', () => {
  it('reports firing-only rules and rules too large to interpolate', () => {
    const inputs = Array.from({ length: 40 }, (_, index) => `In${index}`);
    const text = `${DECLARATIONS}${inputs.map((name) => `input ${name} ordered A, B, C`).join('\n')}
      rule firingOnly: if Heat is unknown then Water is Little
      rule conjunctive: if Heat is Hot then Water is Little
      rule oversized: if ${inputs.map((name) => `(${name} is A or ${name} is B)`).join(' and ')} then Water is Plenty`;
    expect(parseWithoutSources(text).rules).toHaveLength(3);
    expect(
      lintDocument(analyseDocument(text)).map(({ start, end, severity }) => [
        text.slice(start, end),
        severity,
      ]),
    ).toEqual([
      ['firingOnly', 'info'],
      ['oversized', 'warning'],
    ]);
  });
});

describe('highlighting', () => {
  it.each([
    [
      'rule a: if Case is not very Set then Priority is Red priority 2 # x',
      'keyword name sign keyword variable keyword keyword keyword term keyword variable keyword term keyword number comment',
    ],
    ['  Input = triangle(1)', 'term sign shape sign number sign'],
    [
      'input Status one of None, "a # b" unit "%"',
      'keyword variable keyword keyword term sign term keyword text',
    ],
    ['expect Water rises with Weight', 'keyword variable keyword keyword variable'],
    [
      'expect Risk rises with Away away from Status',
      'keyword variable keyword keyword variable keyword keyword term',
    ],
    ['set match Water = 0.3', 'keyword keyword variable sign number'],
    ['set weight Heat = 1', 'keyword keyword variable sign number'],
  ])('classifies the tokens of %j', (line, kinds) => {
    expect(
      highlightLine(line)
        .map(({ kind }) => kind)
        .join(' '),
    ).toBe(kinds);
  });
});
