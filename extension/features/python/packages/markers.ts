import { valid, validRange } from '@renovatebot/pep440';
import type { Distribution } from './distribution';
import { isInRange } from './names';

const TOKEN = /"[^"]*"|'[^']*'|[<>=!~]+|not\s+in\b|[\w.]+|\S/g;

/** What PEP 508's variables are in Pyodide, with no extra chosen. */
export function markerValues({ pythonVersion, emscriptenVersion }: Distribution): Map<string, string> {
  return new Map([
    ['os_name', 'posix'],
    ['sys_platform', 'emscripten'],
    ['platform_machine', 'wasm32'],
    ['platform_system', 'Emscripten'],
    ['platform_release', emscriptenVersion],
    ['platform_version', '#1'],
    ['platform_python_implementation', 'CPython'],
    ['implementation_name', 'cpython'],
    ['implementation_version', pythonVersion],
    ['python_version', pythonVersion.split('.', 2).join('.')],
    ['python_full_version', pythonVersion],
    ['extra', ''],
  ]);
}

/** Evaluates a marker such as `os_name == "nt" or python_version < "3.9"`. Throws for one that cannot be read. */
export function markerHolds(marker: string, values: Map<string, string>): boolean {
  const tokens: string[] = marker.match(TOKEN) ?? [];
  const skip = (token: string) => tokens[0] === token && Boolean(tokens.shift());

  function either(): boolean {
    const results = [both()];
    while (skip('or')) results.push(both());
    return results.includes(true);
  }

  function both(): boolean {
    const results = [condition()];
    while (skip('and')) results.push(condition());
    return !results.includes(false);
  }

  function condition(): boolean {
    if (!skip('(')) return compare(operand(), tokens.shift() ?? '', operand());
    const result = either();
    return skip(')') ? result : unreadable();
  }

  function operand(): string {
    const token = tokens.shift() ?? '';
    // Older wheels write os.name and sys.platform.
    return /^(["']).*\1$/.test(token) ? token.slice(1, -1) : (values.get(token.replace('.', '_')) ?? unreadable());
  }

  const result = either();
  return tokens.length ? unreadable() : result;
}

function compare(left: string, operator: string, right: string): boolean {
  if (operator === 'in') return right.includes(left);
  if (/^not\s+in$/.test(operator)) return !right.includes(left);
  if (valid(left) && validRange(operator + right)) return isInRange(left, operator + right);
  if (operator === '==' || operator === '===') return left === right;
  if (operator === '!=') return left !== right;
  if (!/^[<>]=?$/.test(operator)) return unreadable();
  return left === right ? operator.endsWith('=') : left < right === operator.startsWith('<');
}

function unreadable(): never {
  throw new Error('The marker cannot be read.');
}
