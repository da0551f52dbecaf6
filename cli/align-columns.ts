/** Formats `rows` as padded lines, with the first column left-aligned and the others right-aligned. */
export function alignColumns(rows: readonly (readonly string[])[], indent = '  '): string[] {
  const widths = rows[0].map((_, columnIndex) =>
    rows.reduce((maxWidth, row) => Math.max(maxWidth, row[columnIndex].length), 0),
  );
  return rows.map(
    (row) =>
      indent +
      row
        .map((cell, columnIndex) =>
          columnIndex === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[columnIndex]),
        )
        .join('  ')
        .trimEnd(),
  );
}
