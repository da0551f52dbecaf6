import { spawnSync } from 'node:child_process';
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { computeMedian } from '../shared/collections/arrays';

export interface Measurement {
  name: string;
  value: number;
  unit: string;
  target?: { maxValue?: number; minValue?: number };
}

export function createTimeMeasurement(name: string, value: number, maxValue?: number): Measurement {
  return { name, value, unit: 'ms', target: maxValue === undefined ? undefined : { maxValue } };
}

const CLI_PATH = fileURLToPath(new URL('../out/cli/lacuna.js', import.meta.url));

/** Returns the median wall-clock time of `runCount` runs of `task`, in milliseconds. */
export async function measureMedianMs(task: () => unknown, runCount = 3): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < runCount; run++) {
    const start = performance.now();
    await task();
    times.push(performance.now() - start);
  }
  return computeMedian(times);
}

/** Runs `program` synchronously. Throws if its exit status is not 0. */
export function runProgram(program: string, args: readonly string[]): { stdout: string; stderr: string } {
  const result = spawnSync(program, args, { encoding: 'utf8', maxBuffer: 1 << 28 });
  if (result.status !== 0) throw new Error(`${program} ${args.join(' ')}: ${result.error ?? result.stderr}`);
  return result;
}

/** Runs the built `lacuna` command and returns its stdout. */
export function runBuiltCli(args: readonly string[]): string {
  return runProgram(process.execPath, [CLI_PATH, ...args]).stdout;
}

const PRINT_MAX_RSS_MODULE = `data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))`;

/** Returns the wall-clock time and peak resident memory of one `lacuna` process. */
export function profileBuiltCli(args: readonly string[]): { milliseconds: number; megabytes: number } {
  const start = performance.now();
  const { stderr } = runProgram(process.execPath, ['--import', PRINT_MAX_RSS_MODULE, CLI_PATH, ...args]);
  const kilobytes = Number(stderr.trim().split('\n').at(-1));
  return { milliseconds: performance.now() - start, megabytes: kilobytes / 1024 };
}

/** Creates a temporary directory. Declare it with `using`, so that it is removed at the end of the scope. */
export function createBenchDirectory(): { path: string } & Disposable {
  return mkdtempDisposableSync(join(tmpdir(), 'lacuna-bench-'));
}
