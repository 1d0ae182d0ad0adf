import { exactCount } from '../../../../shared/amounts';
import type { InstalledPackage, RunRequest, Wheel } from '../interpreter';
import type { Limits } from '../limits';

export function totalBytes(items: Iterable<{ bytes: Uint8Array }>): number {
  return [...items].reduce((sum, { bytes }) => sum + bytes.length, 0);
}

function refusePast(limit: number, amount: number, what: string): void {
  if (amount > limit) throw new Error(`${exactCount(amount)} ${what} are past the limit of ${exactCount(limit)}.`);
}

function checkPaths(paths: string[]): void {
  for (const [index, path] of paths.entries()) {
    if (path.includes('\0') || path.split('/').some((part) => ['', '.', '..'].includes(part))) {
      throw new Error(`${JSON.stringify(path)} cannot be staged: it is not a plain relative path.`);
    }
    if (paths.some((other, at) => at !== index && `${other}/`.startsWith(`${path}/`))) {
      throw new Error(`${JSON.stringify(path)} is staged twice, or as both a file and a folder.`);
    }
  }
}

export function checkRun({ program, files, timeoutSeconds }: RunRequest, limits: Limits): void {
  if (timeoutSeconds !== undefined && !(timeoutSeconds > 0 && timeoutSeconds <= limits.maxTimeoutSeconds)) {
    throw new Error(`The time limit must be above 0 and at most ${limits.maxTimeoutSeconds} seconds.`);
  }
  refusePast(limits.stagedFiles, files.length, 'staged files');
  refusePast(limits.stagedBytes, totalBytes(files), 'bytes of staged files');
  checkPaths(files.map(({ path }) => path));
  if ('code' in program) {
    return refusePast(limits.codeBytes, new TextEncoder().encode(program.code).length, 'bytes of code');
  }
  const script = files.find(({ path }) => path === program.path);
  if (!script) throw new Error(`${JSON.stringify(program.path)} is not among the staged files.`);
  refusePast(limits.codeBytes, script.bytes.length, 'bytes of code');
}

export function checkInstall(wheels: Wheel[], installed: InstalledPackage[], limits: Limits): void {
  refusePast(limits.packagesPerInstall, wheels.length, 'packages');
  refusePast(limits.installBytes, totalBytes(wheels), 'bytes of wheels');
  for (const { name } of wheels) {
    const present = installed.find((each) => each.name === name);
    if (present) throw new Error(`${name}==${present.version} is installed already. Reset Python to change it.`);
  }
}
