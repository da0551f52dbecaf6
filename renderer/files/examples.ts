import { replaceDocument } from './open-file';

const EXAMPLES_DIRECTORY = '../../examples/';
const EXAMPLE_LOADERS = import.meta.glob<string>('../../examples/*.frb', {
  query: '?raw',
  import: 'default',
});

export const DEFAULT_EXAMPLE = 'irrigation.frb';
export const EXAMPLE_NAMES = Object.keys(EXAMPLE_LOADERS).map((path) =>
  path.slice(EXAMPLES_DIRECTORY.length),
);

/**
 * Opens the bundled example `name`, or `text` under that name. It has no file, so Save prompts for a path,
 * and it is not dirty until it is edited.
 */
export async function openExample(name: string, text?: string): Promise<void> {
  text ??= await EXAMPLE_LOADERS[EXAMPLES_DIRECTORY + name]?.();
  if (text !== undefined) await replaceDocument({ name, text, onDisk: text });
}
