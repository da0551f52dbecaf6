import { readFile } from 'node:fs/promises';
import { openRuleBase } from '../shared/formats/open';
import { readRuleBase, type Reading } from '../shared/language/read';
import { getOversizedRuleWarnings } from '../shared/language/services/lint';
import type { Problem } from '../shared/problem';
import type { RuleBase } from '../shared/rule-base';
import { withFileErrors, ReportedError, reportProblem } from './messages';

export interface RuleBaseFile extends Reading {
  /**
   * The rule text in Lacuna's language, converted if the file has another format. Locations in `problems`
   * refer to this text.
   */
  text: string;
  imported: boolean;
}

/** Reads a rule base of any format. Prints only the importer's warnings; parse problems are returned. */
export function readRuleBaseFile(file: string): Promise<RuleBaseFile> {
  return withFileErrors(file, async () => {
    const { text, imported, notes, reading } = await openRuleBase(await readFile(file), file);
    for (const note of notes) if (note.severity !== 'info') reportProblem(file, note);
    const { base, problems } = reading ?? readRuleBase(text);
    return {
      text,
      imported,
      base,
      problems: [...problems, ...(base ? getOversizedRuleWarnings(text, base) : [])],
    };
  });
}

/** Reads a rule base and prints its errors and warnings. Throws `ReportedError` if there are errors. */
export async function loadRuleBase(
  file: string,
): Promise<{ text: string; base: RuleBase; problems: Problem[] }> {
  const { text, imported, base, problems } = await readRuleBaseFile(file);
  for (const { severity, message, line, column } of problems) {
    if (severity !== 'info')
      reportProblem(file, imported ? { severity, message } : { severity, message, line, column });
  }
  if (!base) throw new ReportedError();
  return { text, base, problems };
}
