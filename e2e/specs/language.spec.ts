import { replace, test } from './support/agent';
import { expect } from './support/chat';

const cell = { cell_type: 'code', execution_count: null, metadata: {}, outputs: [], source: ['a = 1'] };
const notebook = JSON.stringify({ cells: [cell], metadata: {}, nbformat: 4, nbformat_minor: 4 }, undefined, 1);

test('the agent uses the editor’s language services, and changes several files', async ({ start }) => {
  const agent = await start({
    files: {
      'tsconfig.json': '{ "compilerOptions": { "lib": ["es5"], "types": [] } }',
      'price.ts': 'export const price = 1;\nexport const old: string = 2;\n',
      'cart.ts': "import { price } from './price';\nexport const total = price * 2;\n",
      'hidden.ts': "export { price } from './price';\n",
      '.outriggerignore': 'hidden.ts',
      'style.css': 'a { color: red; }\nb { colr: red; }\n',
      'notes.txt': 'one',
      'image.png': new Uint8Array([137, 80, 0, 0, 0]),
      'work.ipynb': notebook,
    },
  });
  const { vscode } = agent;
  await vscode.openFile('style.css');

  await test.step('problems, definitions and references of closed files', async () => {
    // The first question starts the service.
    await expect(async () => {
      expect(await agent.call([['diagnostics', { path: 'price.ts' }]])).toContainEqual(
        "price.ts:2: error: Type 'number' is not assignable to type 'string'.",
      );
    }).toPass({ timeout: 30_000 });
    const [definition, references, all] = await agent.call([
      ['definition', { path: 'cart.ts', line: 2, symbol: 'price' }],
      ['references', { path: 'price.ts', line: 1, symbol: 'price' }],
      ['diagnostics', {}],
    ]);
    expect(definition).toBe('price.ts:1: export const price = 1;');
    expect(references).toContain('cart.ts:2: export const total = price * 2;');
    expect(references).toContain('[Left out: 1 in files');
    expect(references).not.toContain('hidden');
    expect(all).toContain("style.css:2: warning: Unknown property: 'colr'");
  });

  await test.step('an edit reports only the problems that it caused', async () => {
    const edits = [
      { path: 'price.ts', oldText: '= 1;', newText: '= 1;\nmissing();' },
      { path: 'notes.txt', oldText: 'one', newText: 'two' },
    ];
    const [script, style] = await agent.call(
      [['apply_edits', { edits }], replace('style.css', 'a {', 'i { widht: 0; }\na {')],
      () => agent.allow('Change 2 files', 'Edit style.css'),
    );
    expect(script!.split('\n').slice(2)).toEqual([
      'New problems:',
      "price.ts:2: error: Cannot find name 'missing'.",
      'Unchecked, as no language service reported: notes.txt.',
    ]);
    expect(style!.split('\n').slice(1)).toEqual(['New problems:', "style.css:1: warning: Unknown property: 'widht'"]);
    await expect(vscode.page.locator('.tabs-container .tab')).toHaveText([/style\.css/]);
  });

  await test.step('a notebook cell, a move, a deletion and a folder', async () => {
    const results = await agent.call(
      [
        ['edit_notebook', { path: 'work.ipynb', cell: 1, action: 'replace', oldText: '1', newText: '"x"' }],
        ['move_file', { path: 'image.png', destination: 'art/logo.png' }],
        ['delete_file', { path: 'notes.txt' }],
        ['create_directory', { path: 'empty' }],
        ['list_files', { glob: '{*.png,*.txt,empty}' }],
      ],
      () => agent.allow('Edit work.ipynb', 'Move image.png', 'Delete notes.txt', 'Create folder empty'),
    );
    expect(results.at(-1)).toBe('art/logo.png\nempty/');
    expect(await vscode.readFile('art/logo.png', 'bytes')).toEqual(Buffer.from([137, 80, 0, 0, 0]));
    expect(await vscode.readFile('work.ipynb')).toBe(notebook.replace('a = 1', 'a = \\"x\\"'));
  });
});
