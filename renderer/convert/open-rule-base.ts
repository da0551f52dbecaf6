import { getFileExtension, openRuleBase, type OpenedRuleBase } from '../../shared/formats/open';
import { InputError } from '../../shared/problem';
import type { ConversionResult } from './convert.worker';
import { convertWorker } from './worker';

/** Like `openRuleBase`, but runs imports in a worker, because a large import takes seconds. */
export async function openRuleBaseNonBlocking(bytes: Uint8Array, fileName: string): Promise<OpenedRuleBase> {
  if (getFileExtension(fileName) === 'frb') return openRuleBase(bytes, fileName);
  const result = await convertWorker.call<ConversionResult<OpenedRuleBase>>((api) =>
    api.openRuleBase(bytes, fileName),
  );
  if ('inputError' in result) throw new InputError(result.inputError.message, result.inputError.line);
  return result;
}
