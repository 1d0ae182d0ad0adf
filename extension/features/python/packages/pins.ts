import { clean } from '@renovatebot/pep440';
import { LIMITS } from '../limits';
import type { BuiltPackage, Distribution } from './distribution';
import { isSameVersion, NAME, normalizeName, type Pin, spell } from './names';

const LONGEST_PIN = 200;

/** What is not quoted back, since an address may hold a password. */
const NO_PACKAGE: [RegExp, string][] = [
  [/^-/, 'is an option, and there are none'],
  [/@|:\/\//, 'is an address, and packages come only from the index and from Pyodide'],
  [/[/\\]|^\.|\.(whl|zip|tar\.gz)$/i, 'is a path, and packages come only from the index and from Pyodide'],
];

/** Tried on what follows the name. */
const NOT_EXACT: [RegExp, string][] = [
  [/^$/, 'has no version'],
  [/^\[/, 'has extras: pin the packages that they stand for'],
  [/;/, 'has a marker'],
  [/\*/, 'has a wildcard'],
  [/^[<>~!^]|,[<>~!=]/, 'is a range'],
];

/** Throws with every pin's fault. */
export function parsePins(texts: string[], distribution: Distribution): Pin[] {
  if (!texts.length) throw new Error('Name at least one package, as name==version.');
  if (texts.length > LIMITS.packagesPerInstall) {
    throw new Error(`${texts.length} packages are over the limit of ${LIMITS.packagesPerInstall} an installation.`);
  }
  const pins: Pin[] = [];
  const faults: string[] = [];
  for (const [at, text] of texts.entries()) {
    const pin = parsePin(text.trim(), at + 1, distribution);
    if (typeof pin === 'string') faults.push(pin);
    else if (pins.some(({ name }) => name === pin.name)) faults.push(`${pin.name} is named twice.`);
    else pins.push(pin);
  }
  if (faults.length) throw new Error(['Each package needs one exact pin, name==version.', ...faults].join('\n'));
  return pins;
}

export function builtFor({ name, version }: Pin, { packages }: Distribution): BuiltPackage | undefined {
  const built = packages.get(name);
  return built && isSameVersion(built.version, version) ? built : undefined;
}

/** A sentence to append to a refusal, or nothing. */
export function builtHint(name: string, { packages }: Distribution): string {
  const built = packages.get(name);
  return built ? ` Pyodide has built ${spell(built)}.` : '';
}

/** The pin, or else its fault. */
function parsePin(text: string, position: number, distribution: Distribution): Pin | string {
  if (!text || text.length > LONGEST_PIN) return `Entry ${position} is ${text ? 'too long' : 'empty'}.`;
  const kind = NO_PACKAGE.find(([pattern]) => pattern.test(text))?.[1];
  if (kind) return `Entry ${position} ${kind}.`;

  const typedName = NAME.exec(text)?.[0] ?? '';
  const [name, rest] = [normalizeName(typedName), text.slice(typedName.length).trim()];
  const refuse = (fault: string) => `${JSON.stringify(text)} ${fault}.${builtHint(name, distribution)}`;
  if (!name) return refuse('does not start with a name');
  const looseness = NOT_EXACT.find(([pattern]) => pattern.test(rest.replace(/\s/g, '')))?.[1];
  if (looseness) return refuse(looseness);

  const typedVersion = /^==\s*([^\s=]+)$/.exec(rest)?.[1];
  if (!typedVersion) return refuse('is not of that form');
  const version = builtFor({ name, version: typedVersion }, distribution)?.version ?? clean(typedVersion);
  return version ? { name, version } : refuse('has no valid version');
}
