/** What a command may do at a real path and below it. All else can be read, and not written. */
export type Rule = { path: string } &
  /** Starts empty and writable, whatever the machine has there. */
  (
    | { kind: 'empty'; source?: string }
    /** Brings back, read-only, what lies in an emptied folder; `evenIfHidden` also in a hidden one. */
    | { kind: 'reveal'; evenIfHidden?: boolean }
    | { kind: 'link'; target: string }
    | { kind: 'write' }
    | { kind: 'protect' }
    /** Shows other content. Where that cannot be done, the file is hidden unless it `isNeeded`. */
    | { kind: 'replace'; content: string | Uint8Array; isNeeded: boolean; modifiedAt?: Date }
    | { kind: 'hide'; isFolder: boolean }
  );

/** At one path, a later kind outranks an earlier one. */
const RANKS: Rule['kind'][] = ['empty', 'reveal', 'link', 'write', 'protect', 'replace', 'hide'];

export function isInside(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder === '/' ? folder : `${folder}/`);
}

/** The path and the folders above it, nearest first, without the root. */
export function wayUp(path: string): string[] {
  const way: string[] = [];
  for (let end = path.length; end > 0; end = path.lastIndexOf('/', end - 1)) way.push(path.slice(0, end));
  return way;
}

/** Orders rules so that a later one wins, and drops those that would change nothing or uncover something. */
export function settle(rules: Rule[]): Rule[] {
  const inForce = new Map<string, Rule>();
  return rules
    .toSorted((a, b) => a.path.length - b.path.length || RANKS.indexOf(a.kind) - RANKS.indexOf(b.kind))
    .filter((rule) => {
      const around = inForce.get(wayUp(rule.path).find((path) => inForce.has(path)) ?? '');
      if (!matters(rule, around)) return false;
      inForce.set(rule.path, rule);
      return true;
    });
}

function matters(rule: Rule, around: Rule | undefined): boolean {
  const isCovered = around?.kind === 'empty' || around?.kind === 'hide';
  switch (rule.kind) {
    case 'empty':
      return around?.path !== rule.path;
    case 'write':
      return around?.kind !== 'write' && around?.kind !== 'protect';
    case 'reveal':
      return isCovered && around.path !== rule.path && (around.kind === 'empty' || rule.evenIfHidden === true);
    case 'link':
      return around?.kind === 'empty' && around.path !== rule.path;
    case 'protect':
      return around?.kind === 'write';
    case 'replace':
    case 'hide':
      return !isCovered && (rule.kind === 'hide' || around?.path !== rule.path || around.kind !== 'replace');
  }
}
