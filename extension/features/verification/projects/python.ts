import type { Machine } from '../check';
import { has, type Folder, type Lineage, type ProjectKind } from './kind';

const CONFIGURATIONS = ['pyproject.toml', 'setup.cfg', 'tox.ini', 'pytest.ini', 'pytest.toml'];
const MANIFESTS = [...CONFIGURATIONS, 'setup.py', 'requirements.txt', 'Pipfile'];
const TEST_FILE = /^test.*\.py$|_test\.py$/;

export const python: ProjectKind = {
  sources: /\.pyi?$/,
  manifests: ['pyproject.toml', 'setup.py'],
  async checksIn(lineage, machine) {
    const [folder] = lineage;
    const isBareRoot = lineage.length === 1;
    if (!has(folder, ...MANIFESTS) && !isBareRoot) return [];
    const configuration = (await Promise.all(CONFIGURATIONS.map((name) => folder.read(name)))).join('\n');
    const declaresPytest =
      has(folder, 'pytest.ini', 'pytest.toml', 'conftest.py') || /^\[(tool[.:])?pytest/m.test(configuration);
    const tests = await findTests(folder);
    if (!declaresPytest && !tests) return [];

    const interpreter = await interpreterFor(lineage, machine);
    const run = (rest: string) => `${interpreter} -B -m ${rest}`;
    const spell = (rest: string) => [interpreter, 'python', 'python3'].map((each) => `${each} -m ${rest}`);
    if (!declaresPytest && tests?.needsOnlyUnittest) {
      const discover = tests.path === '.' ? 'unittest discover' : `unittest discover -s ${tests.path}`;
      const spellings = [...spell(discover), ...(tests.path === '.' ? spell('unittest') : [])];
      return [{ command: run(discover), folder: folder.place, spellings }];
    }
    const command = run('pytest -p no:cacheprovider');
    // An editable install would have the copy import the real sources.
    const isInstalled = has(folder, 'src') && !/^\s*pythonpath\b/m.test(configuration);
    return [
      {
        command,
        folder: folder.place,
        inCopy: isInstalled ? `${command} -o pythonpath=src` : undefined,
        spellings: [...spell('pytest'), ...['', 'uv run ', 'poetry run ', '.venv/bin/'].map((way) => `${way}pytest`)],
      },
    ];
  },
};

async function findTests(folder: Folder): Promise<{ path: string; needsOnlyUnittest: boolean } | undefined> {
  for (const path of ['tests', 'test', '.']) {
    const names = await folder.list(path);
    const files = names.filter((name) => TEST_FILE.test(name));
    if (files.length > 0) {
      const texts = await Promise.all(files.map((name) => folder.read(`${path}/${name}`)));
      const isUnittest = (text: string) => /\bTestCase\b/.test(text) && !/\bpytest\b|^def test/m.test(text);
      return { path, needsOnlyUnittest: texts.every(isUnittest) };
    }
    if (path === '.') break;
    const below = await Promise.all(names.map((name) => folder.list(`${path}/${name}`)));
    if (below.flat().some((name) => TEST_FILE.test(name))) return { path, needsOnlyUnittest: false };
  }
  return undefined;
}

async function interpreterFor(lineage: Lineage, { isWindows }: Machine): Promise<string> {
  for (const [depth, folder] of lineage.entries()) {
    for (const name of ['.venv', 'venv', 'env'].filter((each) => has(folder, each))) {
      if (!(await folder.list(name)).includes('pyvenv.cfg')) continue;
      const way = [...Array.from({ length: depth }, () => '..'), name];
      return isWindows ? ['.', ...way, 'Scripts', 'python'].join('\\') : [...way, 'bin', 'python'].join('/');
    }
  }
  return isWindows ? 'python' : 'python3';
}
