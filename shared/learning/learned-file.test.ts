import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { findColumn } from './columns/plan';
import { guessPlan } from './columns/guess';
import { COMPACT_METHOD } from './compact/compact';
import { learnRuleBase, printLearnedRuleBase } from './learned-file';
import { DEFAULT_LEARN_OPTIONS, parseCsvTable } from './testing/data';
import { studyOf } from './training-data';

// The snapshots are the output of `lacuna learn` 0.1.0. They detect unintended changes to the search that the
// accuracy thresholds in the other tests tolerate. After an intended change, update them with `vitest -u`.
test.each(['Water', 'Leaves'])('the compact rules for %s match the snapshot', async (targetName) => {
  const table = await parseCsvTable(
    await readFile(new URL('../../examples/watering-log.csv', import.meta.url), 'utf8'),
  );
  const plan = guessPlan(table, (columns) => findColumn(columns, targetName));
  const { base } = learnRuleBase(studyOf(table, plan).dataset, COMPACT_METHOD, DEFAULT_LEARN_OPTIONS);
  await expect(printLearnedRuleBase(base, COMPACT_METHOD, DEFAULT_LEARN_OPTIONS)).toMatchFileSnapshot(
    `fixtures/compact-${targetName.toLowerCase()}.txt`,
  );
});
