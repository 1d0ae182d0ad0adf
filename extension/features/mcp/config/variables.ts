import { oneLine } from '../../../core/text';
import type { WorkspaceFolder } from '../../../core/workspace/workspace';
import type { Address } from '../connection/port';
import type { McpHost } from '../host';

export interface Surroundings extends Pick<McpHost, 'workspace' | 'machine'> {
  /** What `${workspaceFolder}` and relative paths refer to. */
  folder?: WorkspaceFolder;
}

type Variable =
  | { kind: 'input' | 'editor'; name: string }
  /** Without a fallback, it must be set. */
  | { kind: 'environment'; name: string; fallback?: string };

const VARIABLE = /\$\{([^{}]{1,2000})\}/g;
const OF_THE_EDITOR = /^(workspace(Folder(:.+|Basename)?|Root)|userHome|pathSeparator|\/)$/;

function parseVariable(inner: string): Variable {
  if (OF_THE_EDITOR.test(inner)) return { kind: 'editor', name: inner };
  const [, name, fallback] = /^(\w+)(?::-(.*))?$/s.exec(inner) ?? [];
  if (name) return { kind: 'environment', name, fallback };
  if (inner.startsWith('input:')) return { kind: 'input', name: inner.slice('input:'.length) };
  // VS Code reads an unset one as empty.
  if (inner.startsWith('env:')) return { kind: 'environment', name: inner.slice('env:'.length), fallback: '' };
  throw new Error(`The variable \${${oneLine(inner, 80)}} is not supported.`);
}

/** The same address, with every text that may hold a variable passed through `change`. */
export function mapTexts(address: Address, change: (text: string) => string): Address {
  const each = (values: Record<string, string>) =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [name, change(value)]));
  if (address.transport !== 'stdio') return { ...address, url: change(address.url), headers: each(address.headers) };
  const { command, args, env, cwd } = address;
  return { ...address, command: change(command), args: args.map(change), env: each(env), cwd: cwd && change(cwd) };
}

/** Throws if it has a variable that is not supported. */
export function namesUsed(address: Address, kind: Variable['kind']): string[] {
  const texts: string[] = [];
  mapTexts(address, (text) => (texts.push(text), text));
  const used = texts.flatMap((text) => [...text.matchAll(VARIABLE)].map(([, inner]) => parseVariable(inner!)));
  return [...new Set(used.filter((variable) => variable.kind === kind).map(({ name }) => name))];
}

/** In one pass, so that a value is never taken for another variable. */
export function expand(text: string, around: Surroundings, inputs: Map<string, string> = new Map()): string {
  return text.replace(VARIABLE, (whole, inner: string) => {
    const variable = parseVariable(inner);
    if (variable.kind === 'environment') return fromEnvironment(variable, around);
    const value = variable.kind === 'input' ? inputs.get(variable.name) : fromEditor(variable.name, around);
    if (value === undefined) throw new Error(`${oneLine(whole, 80)} has no value here.`);
    return value;
  });
}

function fromEnvironment({ name, fallback }: { name: string; fallback?: string }, { machine }: Surroundings): string {
  if (!machine && !fallback) throw new Error(`It reads ${name} from the environment, and a browser has none.`);
  const set = machine?.environment[name];
  const value = typeof set === 'string' ? set || (fallback ?? set) : fallback;
  if (value === undefined) throw new Error(`The environment variable ${name} is not set.`);
  return value;
}

function fromEditor(name: string, { workspace, machine, folder }: Surroundings): string | undefined {
  if (name === 'workspaceFolderBasename') return folder && decodeURIComponent(folder.uri.split('/').at(-1)!);
  if (name === 'userHome') return machine?.environment.USERPROFILE ?? machine?.environment.HOME;
  if (name === 'pathSeparator' || name === '/') return machine?.pathOf('file:///').at(-1);
  const [, named] = /:(.+)/.exec(name) ?? [];
  const meant = named ? workspace.folders().find((each) => each.name === named) : folder;
  return meant && machine?.pathOf(meant.uri);
}

/** The URI of a path that may be relative to the folder. */
export function locatePath(path: string, { workspace, machine, folder }: Surroundings): string {
  if (machine && /^([a-z]:)?[\\/]/i.test(path)) return machine.uriOf(path);
  if (!folder) throw new Error(`“${oneLine(path, 120)}” is a relative path, and no folder is open.`);
  return workspace.join(folder.uri, path.split(/[\\/]/));
}
