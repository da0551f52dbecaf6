// Infers a variable from the cells of a column that the sheet does not define.
import { convertTrapezoidToShape } from '../../fuzzy/shapes';
import { foldName } from '../../language/names';
import { InputError } from '../../problem';
import { createCategoricalVariable, type Term, type Variable } from '../../rule-base';
import { formatList } from '../../text/words';
import { computeRangeHull, roundRangeOutwards, ensurePositiveWidth } from '../ranges';
import type { ConversionNotes } from '../conversion-notes';
import { getRangeTermName, type CellExpression, type CellAtom } from './cells';
import type { VariableColumn } from './columns';

const MIDDLE_LABELS = 'medium|med|mid|middle|moderate|normal|average';

/**
 * Label sequences with an unambiguous order. Other labels stay nominal, since a wrong order gives wrong
 * conclusions.
 */
const ORDINAL_SCALES = [
  ...[
    'low high',
    'small large|big',
    'short long|tall',
    'slow fast',
    'weak strong',
    'light heavy',
    'near|close far',
  ].map((extremes) => {
    const [lowPattern, highPattern] = extremes.split(' ').map((extreme) => `(?:${extreme})`);
    return ['none|zero', `very ${lowPattern}`, lowPattern, MIDDLE_LABELS, highPattern, `very ${highPattern}`];
  }),
  ['freezing', 'very cold', 'cold', 'cool', `mild|${MIDDLE_LABELS}`, 'warm', 'hot', 'very hot'],
  ['very dry', 'dry', `moist|damp|${MIDDLE_LABELS}`, 'wet', 'very wet'],
  ['very (?:poor|bad)', 'poor|bad', `fair|${MIDDLE_LABELS}`, 'good', 'very good', 'excellent'],
  ['none', 'mild', 'moderate', 'severe', 'critical'],
  ['vl', 'l', 'm', 'h', 'vh'],
  ['nb|nl', 'nm', 'ns', 'z|ze|zo', 'ps', 'pm', 'pb|pl'],
].map((scale) => scale.map((step) => new RegExp(`^(?:${step})$`)));

/** Returns `labels` in the order of the first scale that ranks them all distinctly, or undefined. */
function sortByKnownScale(labels: readonly string[]): string[] | undefined {
  for (const scale of ORDINAL_SCALES) {
    const ranks = labels.map((label) =>
      scale.findIndex((step) => step.test(foldName(label).replace(/[_-]/g, ' '))),
    );
    if (labels.length > 1 && !ranks.includes(-1) && new Set(ranks).size === ranks.length) {
      return labels.toSorted((a, b) => ranks[labels.indexOf(a)] - ranks[labels.indexOf(b)]);
    }
  }
  return undefined;
}

interface LocatedCell {
  cell: CellExpression;
  line: number;
}

export function inferColumnVariable(
  { name, role }: VariableColumn,
  cells: readonly LocatedCell[],
  notes: ConversionNotes,
): Variable {
  const atoms = cells.flatMap(({ cell, line }) => cell.flat().map((atom) => ({ atom, line })));
  const [firstLabel] = atoms.flatMap(({ atom, line }) =>
    atom.kind === 'name' ? [{ name: atom.name, line }] : [],
  );
  if (!firstLabel)
    return inferNumericVariable(
      name,
      role,
      atoms.map(({ atom }) => atom),
    );

  const labels = new Map<string, string>();
  for (const { atom, line } of atoms) {
    if (atom.kind !== 'name') {
      const hint = 'Use only numbers or only labels, or define its terms in a column called "definitions".';
      throw new InputError(
        `${name} has a number on line ${line} and the word "${firstLabel.name}" on line ${firstLabel.line}. ${hint}`,
        2 * atoms.filter((other) => other.atom.kind === 'name').length < atoms.length
          ? firstLabel.line
          : line,
      );
    }
    labels.getOrInsert(foldName(atom.name), atom.name);
  }
  const orderedLabels = sortByKnownScale([...labels.values()]);
  const message = orderedLabels
    ? `The labels of ${name} are put in the order ${formatList(orderedLabels)}.`
    : `The labels of ${name} have no order, so Lacuna won't interpolate between them. If they have one, change "one of" to "ordered".`;
  notes.addInfo('labels', message, firstLabel.line);
  return createCategoricalVariable(
    name,
    role,
    orderedLabels ? 'ordered' : 'nominal',
    orderedLabels ?? [...labels.values()],
  );
}

function inferNumericVariable(name: string, role: Variable['role'], atoms: readonly CellAtom[]): Variable {
  const ranges = atoms.filter((atom) => atom.kind === 'range').sort((a, b) => a.from - b.from || a.to - b.to);
  const thresholds = atoms.flatMap((atom) => (atom.kind === 'compare' ? [atom.value] : []));
  const [low, high] = ensurePositiveWidth(
    computeRangeHull([
      ...ranges.map(({ from, to }) => [from, to] as const),
      ...thresholds.map((x) => [x, x] as const),
    ]),
  );
  // A comparison threshold needs a margin on both sides.
  const getMargin = (bound: number): number => (thresholds.includes(bound) ? (high - low) / 2 : 0);
  const [min, max] =
    thresholds.length > 0 ? roundRangeOutwards([low - getMargin(low), high + getMargin(high)]) : [low, high];
  const terms = new Map<string, Term>();
  for (const { from, to } of ranges) {
    const termName = getRangeTermName({ from, to });
    if (role === 'input' || from < to)
      terms.set(termName, { name: termName, shape: convertTrapezoidToShape([from, from, to, to]) });
  }
  return { name, role, scale: 'numeric', min, max, terms: [...terms.values()] };
}
