import { loadPyodide } from 'pyodide';
import { expect, test } from 'vitest';
import { PYODIDE } from './distribution';
import { markerHolds, markerValues } from './markers';
import { requirementsIn } from './metadata';

const values = markerValues(PYODIDE);

test('markers see what the bundled Python says of itself', { timeout: 120_000 }, async () => {
  const pyodide = await loadPyodide();
  const real = pyodide.runPython(`
import json, os, platform, sys
json.dumps(dict(
  os_name=os.name, sys_platform=sys.platform, platform_machine=platform.machine(), platform_system=platform.system(),
  platform_release=platform.release(), platform_version=platform.version(),
  platform_python_implementation=platform.python_implementation(), implementation_name=sys.implementation.name,
  implementation_version="%d.%d.%d" % sys.implementation.version[:3], python_version="%d.%d" % sys.version_info[:2],
  python_full_version=platform.python_version(), extra=""))`);
  expect(Object.fromEntries(values)).toEqual(JSON.parse(real));
});

test.each([
  ['python_version < "3.9"', false],
  ['"3.9"<=python_version', true],
  ["python_full_version ~= '3.13.0'", true],
  ['python_version == "3.*"', true],
  ['sys.platform != "emscripten"', false],
  ['extra == "test"', false],
  ['"wasm" in platform_machine', true],
  ['sys_platform not  in "win32 cygwin"', true],
  ['os_name > "nt"', true],
  ['os_name == "posix" or os_name == "nt" and extra == "a"', true],
  ['(os_name == "posix" or os_name == "nt") and extra == "a"', false],
])('%s is %s', (marker, holds) => {
  expect(markerHolds(marker, values)).toBe(holds);
});

test.each(['', 'colour == "red"', '(os_name == "nt"', 'os_name = "nt"', 'os_name == "nt" x', 'os_name == "'])(
  'the marker %j cannot be read',
  (marker) => {
    expect(() => requirementsIn(`Requires-Dist: a; ${marker}`, PYODIDE)).toThrow(/^Its dependency "a;.*cannot be read/);
  },
);

test('requirements are read in old and new spellings, and not from the description', () => {
  const lines = [
    'Name: a',
    'License: First line',
    '        ',
    '        Requires-Dist: in-the-licence',
    'Requires-Dist: Old_Style (>=1.5, <2)',
    'requires-dist: extras[a, b] ~=1.0 ;',
    '  python_version >= "3"',
    'Requires-Dist: linked @ https://index.invalid/linked.whl',
    'Requires-Dist: windows; os_name == "nt"',
    '',
    'Requires-Dist: described',
  ];
  expect(requirementsIn(lines.join('\r\n'), PYODIDE)).toEqual([
    { name: 'old-style', range: '>=1.5,<2' },
    { name: 'extras', range: '~=1.0' },
    { name: 'linked', range: '' },
  ]);
});
