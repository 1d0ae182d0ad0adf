import { oneLine } from '../../../core/text';
import type { InstalledPackage } from '../interpreter';
import type { Distribution } from './distribution';
import type { Requirement } from './metadata';
import { isInRange, spell } from './names';

const MOST_LISTED = 100;

export interface Need extends Requirement {
  /** The name of the package that has it. */
  of: string;
}

/** One sentence for each conflict, and for each kind of missing package. `present` is installed, or about to be. */
export function unmetNeeds(needs: Need[], present: InstalledPackage[], { packages }: Distribution): string[] {
  const versions = new Map(present.map(({ name, version }) => [name, version]));
  const conflicts = needs.flatMap(({ of, name, range }) => {
    const version = versions.get(name);
    return version && !isInRange(version, range) ? `${of} needs ${name}${oneLine(range, 100)}, not ${version}.` : [];
  });

  const pins: string[] = [];
  const unpinned: string[] = [];
  // The loop also visits the names that it adds.
  const wanted = new Set(needs.map(({ name }) => name));
  for (const name of wanted) {
    if (versions.has(name)) continue;
    const ranges = new Set(needs.filter((need) => need.name === name && need.range).map(({ range }) => range));
    const built = packages.get(name);
    if (built && [...ranges].every((range) => isInRange(built.version, range))) {
      pins.push(spell(built));
      for (const dependency of built.depends) wanted.add(dependency);
    } else if (unpinned.push(oneLine(name + [...ranges].join(','), 200)) === MOST_LISTED) break;
  }

  return [
    ...conflicts.slice(0, MOST_LISTED),
    ...(pins.length ? [`Dependencies are missing. Add these pins: ${pins.sort().join(' ')}`] : []),
    ...(unpinned.length
      ? [`Dependencies are missing. Add an exact pin for each of: ${unpinned.sort().join(' ')}`]
      : []),
  ];
}
