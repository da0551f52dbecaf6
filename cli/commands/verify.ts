import { readFile } from 'node:fs/promises';
import type { Command } from 'commander';
import { decodeText } from '../../shared/text/decode-text';
import { EXIT_CODE, withFileErrors, printLines, printDiagnostic } from '../messages';
import { writeOutput } from '../output';
import { startProgress } from '../progress';

function formatSection(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? ['', heading, ...lines.map((line) => `  ${line}`)] : [];
}

async function runVerify(file: string, { json }: { json?: boolean }): Promise<void> {
  const { verifyReport } = await import('../../shared/report/verify');
  const { subject, sha256, differences, corrections, checked, unchecked, summary } = await withFileErrors(
    file,
    async () => {
      using progress = startProgress('Verifying');
      return verifyReport(decodeText(await readFile(file)), progress.update);
    },
  );
  const verified = differences.length === 0;
  if (!verified) process.exitCode = EXIT_CODE.failed;
  if (json)
    return writeOutput(
      undefined,
      `${JSON.stringify({ verified, sha256, differences, corrections, checked, unchecked })}\n`,
    );
  for (const difference of differences)
    printDiagnostic(file, `${difference.where}: ${difference.message}`, difference);
  if (!verified) return printDiagnostic(file, summary);
  printLines(
    summary,
    `Rule text: ${subject.file}, SHA-256 ${sha256}`,
    ...formatSection(
      'Corrected since',
      corrections.map(({ where, message }) => `${where}: ${message}`),
    ),
    ...formatSection('Checked', checked),
    ...formatSection('Not checked', unchecked),
  );
}

export default function registerVerifyCommand(program: Command): void {
  program
    .command('verify')
    .description('work a report out again, and name whatever differs')
    .argument('<report>', 'the HTML file')
    .option('--json', 'print JSON')
    .action(runVerify);
}
