// Splits a .fis file into its sections, and checks that none is missing.
import { InputError } from '../../problem';
import { splitNonBlankLines, quoteImportedText } from './imported-rule-base';

export interface FisEntry {
  value: string;
  line: number;
}

/** Maps lower-case keys to entries. `terms` holds the entries MF1, MF2, … in order. */
export class FisSection extends Map<string, FisEntry> {
  readonly terms: FisEntry[] = [];

  constructor(readonly line: number) {
    super();
  }
}

interface FisSections {
  system: FisSection;
  inputs: FisSection[];
  outputs: FisSection[];
  rules: FisEntry[];
}

export function parseFisSections(text: string): FisSections {
  const sectionsByKind: Record<string, FisSection[]> = { system: [], input: [], output: [] };
  const rules: FisEntry[] = [];
  let currentSection: FisSection | 'rules' | undefined;
  for (const { text: content, line } of splitNonBlankLines(text)) {
    if (/^(?:[#%]|\/\/)/.test(content)) continue;
    const heading = /^\[\s*(system|input|output|rules)\s*(\d*)\s*\]/i.exec(content);
    if (heading) {
      const siblings = sectionsByKind[heading[1].toLowerCase()];
      currentSection = siblings ? new FisSection(line) : 'rules';
      if (currentSection === 'rules') continue;
      siblings.push(currentSection);
      checkSequenceNumber(heading[1], heading[2], siblings.length, line);
    } else if (currentSection === 'rules')
      rules.push({ value: content.replace(/[#%].*/, '').trimEnd(), line });
    else if (currentSection) addEntry(currentSection, content, line);
    else
      throw new InputError(
        `A .fis file begins with [System], but this begins with ${quoteImportedText(content)}.`,
        line,
      );
  }

  const [system, secondSystem] = sectionsByKind.system;
  if (!system) throw new InputError('This file has no [System] section, so it is not a .fis file.', 1);
  if (secondSystem)
    throw new InputError('This file holds a second system. Give each a file of its own.', secondSystem.line);
  checkDeclaredCount(system.get('numinputs'), 'NumInputs', sectionsByKind.input.length);
  checkDeclaredCount(system.get('numoutputs'), 'NumOutputs', sectionsByKind.output.length);
  for (const section of [...sectionsByKind.input, ...sectionsByKind.output]) {
    checkDeclaredCount(section.get('nummfs'), 'NumMFs', section.terms.length);
  }
  return { system, inputs: sectionsByKind.input, outputs: sectionsByKind.output, rules };
}

function addEntry(section: FisSection, content: string, line: number): void {
  const [, key, value] = /^(\w+)\s*=\s*(.*)$/.exec(content) ?? [];
  if (!key)
    throw new InputError(
      `Expected a line such as Name='speed', but found ${quoteImportedText(content)}.`,
      line,
    );
  const termNumber = /^mf(\d+)$/i.exec(key)?.[1];
  if (termNumber) checkSequenceNumber('MF', termNumber, section.terms.push({ value, line }), line);
  else if (/^(?:typereductionmethod|mf\d+[ul])$/i.test(key)) {
    throw new InputError(`${key} belongs to a type-2 system. Lacuna is type-1.`, line);
  } else {
    const unquotedValue = /^['"‘’](.*)['"‘’]/.exec(value)?.[1].replaceAll("''", "'");
    section.set(key.toLowerCase(), { value: unquotedValue ?? value.replace(/[#%].*/, '').trimEnd(), line });
  }
}

/**
 * Throws `InputError` unless `writtenNumber` is empty or equals `position`. Rules reference sections and
 * terms by number, and tools disagree on whether that means the written number or the position.
 */
function checkSequenceNumber(kind: string, writtenNumber: string, position: number, line: number): void {
  if (!writtenNumber || Number(writtenNumber) === position) return;
  throw new InputError(
    `Expected ${kind}${position} here, but found ${kind}${writtenNumber}. Number them in order.`,
    line,
  );
}

/** Throws `InputError` if `entry` declares more items than `actualCount`. */
function checkDeclaredCount(entry: FisEntry | undefined, key: string, actualCount: number): void {
  if (!entry || Number(entry.value) <= actualCount) return;
  throw new InputError(
    `${key} is ${entry.value}, but ${actualCount} follow. Is part of the file missing?`,
    entry.line,
  );
}

/** Splits `text` at whitespace, commas and semicolons. */
export const splitFisFields = (text: string): string[] => text.match(/[^\s,;]+/g) ?? [];
