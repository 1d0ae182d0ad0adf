import { eq, satisfies, valid, validRange } from '@renovatebot/pep440';

/** A package's name, as PEP 508 allows it. */
export const NAME: RegExp = /^[a-z\d](?:[\w.-]*[a-z\d])?/i;

export interface Pin {
  /** Normalized. */
  name: string;
  version: string;
}

export function normalizeName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, '-');
}

export function spell({ name, version }: Pin): string {
  return `${name}==${version}`;
}

/** 1.0 is 1.0.0. A few of Pyodide's versions, such as 1.1.1w, are no Python versions and equal only themselves. */
export function isSameVersion(one: string, other: string): boolean {
  return one === other || Boolean(valid(one) && valid(other) && eq(one, other));
}

/** A range or version that cannot be read rules nothing out: old releases have many such. */
export function isInRange(version: string, range: string): boolean {
  return !valid(version) || !validRange(range) || satisfies(version, range, { prereleases: true });
}
