import { resolve } from 'node:path';

export const PROJECT_ROOT = resolve(import.meta.dirname, '../..');

export const resolveProjectPath = (path: string): string => resolve(PROJECT_ROOT, path);
