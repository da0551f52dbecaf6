import { NameIndex } from '../language/names';

/**
 * Returns a function that makes each name unique, among `reserved` and its earlier results, by adding a
 * numeric suffix that starts at 2.
 */
export function createNameAllocator(
  reserved: readonly { name: string }[] = [],
): (baseName: string) => string {
  const usedNames = new NameIndex(reserved);
  return (baseName) => {
    let name = baseName;
    for (let suffix = 2; !usedNames.add(name, 0); suffix++) name = `${baseName} ${suffix}`;
    return name;
  };
}
