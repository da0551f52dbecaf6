import { COMPACT_METHOD } from './compact/compact';
import { GRID_METHOD } from './grid';
import type { LearningMethod } from './learner';
import { TSK_METHODS } from './tsk/methods';

/** All learning methods. The first is the default. */
export const METHODS: readonly LearningMethod[] = [COMPACT_METHOD, GRID_METHOD, ...TSK_METHODS];

export function findMethodByName(name: string): LearningMethod | undefined {
  return METHODS.find((method) => method.name === name);
}
