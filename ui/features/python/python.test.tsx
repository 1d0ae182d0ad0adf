import { fireEvent, render, screen, within } from '@testing-library/react';
import { expect, test, vi } from 'vitest';
import type { PythonRunCardData } from '../../../shared/python';
import type { ToolRow } from '../../../shared/rows';
import { eventually } from '../../../shared/testing/waiting';
import { LiveRegion } from '../../components/live-region';
import { DialogHost } from '../../shell/dialog-host';
import { deferred } from '../../testing/deferred';
import { host } from '../../testing/host';
import { chatId, tool } from '../../transcript/testing/chat';
import { showChat } from '../../transcript/testing/transcript';
import { pythonFeature } from '.';

const BLOB = 'a'.repeat(64);
const SALES = {
  name: 'sales',
  columns: ['city', 'total'],
  rows: [['<b>Oslo</b>', '12']],
  omittedRows: 0,
  omittedColumns: 0,
};

function run(state: ToolRow['state'], data: Partial<PythonRunCardData> = {}) {
  const card = { kind: 'python-run', data: { code: 'print(1)\n', inputs: [], timeoutSeconds: 30, ...data } };
  return tool({ tool: 'python/run_code', title: 'Run Python', state, card });
}

const box = (name: string) => screen.findByRole('group', { name });
const textsOf = (role: string) => screen.getAllByRole(role).map(({ textContent }) => textContent);

test('a waiting run shows its code with nothing unseen, its files and its time limit', async () => {
  await showChat([run('waiting', { code: '# a\u202E\rb()\r\n', path: 'a.py', inputs: ['a.csv', 'b.csv'] })]);
  expect((await box('Python code')).textContent).toBe('# aU+202E\nb()\n');
  expect(screen.getByText('Code, 2 lines')).toBeTruthy();
  expect(textsOf('definition')).toEqual(['a.py', 'a.csv, b.csv', '30 s']);
  await eventually(() => expect(screen.getByText('Allow once')).not.toHaveAttribute('aria-disabled'));
});

test('long code can be allowed only once all of it is on the card', async () => {
  const whole = deferred<string>();
  const lost = 'b'.repeat(64);
  host.handle({
    'artifacts/read': ({ blob }) => (blob === lost ? Promise.reject(new Error('It is gone.')) : whole.promise),
  });
  const chat = await showChat([run('waiting', { codeBlob: BLOB })]);
  await screen.findByText('Code, only its start');
  const allow = await screen.findByText('Allow once');
  expect(allow).toHaveAttribute('aria-disabled', 'true');
  whole.resolve('print(1)\nprint(2)\n');
  await eventually(() => expect(allow).not.toHaveAttribute('aria-disabled'));
  expect(await box('Python code')).toHaveTextContent('print(2)');

  chat.change([{ op: 'set', index: 0, row: run('waiting', { codeBlob: lost }) }]);
  expect(await screen.findByRole('alert')).toHaveTextContent('The rest of the code could not be read. It is gone.');
  await eventually(() => expect(allow).toHaveAttribute('aria-disabled', 'true'));
});

test('a run shows its start and its output, and is one line afterwards until it is opened', async () => {
  host.handle({ 'artifacts/read': () => 'one\ntwo', 'chat/tool-details': () => ({ arguments: '{}' }) });
  const chat = await showChat([run('running', { waitsFor: 'start' })]);
  await screen.findByText('Starting Python…');
  chat.change([{ op: 'set', index: 0, row: run('running', { output: 'one' }) }]);
  expect(await box('Output')).toHaveTextContent('one');
  expect(screen.queryByText('Starting Python…')).toBeNull();

  chat.change([{ op: 'set', index: 0, row: run('completed', { output: 'two', outputBlob: BLOB, value: '42' }) }]);
  await eventually(() => expect(screen.queryByRole('group')).toBeNull());
  fireEvent.click(screen.getByRole('button', { expanded: false }));
  expect(await box('Value')).toHaveTextContent('42');
  await eventually(() => expect(screen.getByRole('group', { name: 'Output' }).textContent).toBe('one\ntwo'));
});

test('a failed run shows its traceback unasked', async () => {
  await showChat([run('failed', { error: 'Traceback\nNameError: x\n' })]);
  expect((await box('Error')).textContent).toBe('Traceback\nNameError: x');
});

test('records are a table of text that says what it leaves out', async () => {
  await showChat([run('completed', { tables: [{ ...SALES, omittedRows: 1200, omittedColumns: 3 }] })]);
  await screen.findByRole('table', { name: 'sales, first 1 of 1,201 rows, first 2 of 5 columns' });
  expect(textsOf('columnheader')).toEqual(['city', 'total']);
  expect(textsOf('cell')).toEqual(['<b>Oslo</b>', '12']);
});

test('Save shows a refusal, asks before it replaces a file, and gives the focus back', async () => {
  const save = vi.fn(({ path, overwrite }) => {
    if (path.startsWith('..')) throw new Error('That is outside the workspace.');
    return { status: overwrite ? ('saved' as const) : ('exists' as const), path };
  });
  host.handle({ 'python/saveArtifact': save });
  const artifact = { id: 'a1', name: 'out.csv', mediaType: 'text/csv', size: 2500, blob: BLOB };
  await showChat([run('completed', { tables: [SALES], artifacts: [artifact] })]);
  render(<LiveRegion />);
  render(<DialogHost features={[pythonFeature]} fallbackFocus={{ current: null }} />);
  const opener = await screen.findByRole('button', { name: 'Save out.csv' });
  expect(opener.parentElement).toHaveTextContent('out.csv 3 KB');
  opener.focus();
  fireEvent.click(opener);
  const field = await screen.findByRole('textbox', { name: 'Path' });
  expect(field).toHaveValue('out.csv');
  const submit = (value: string) => {
    fireEvent.change(field, { target: { value } });
    fireEvent.keyDown(field, { key: 'Enter' });
  };

  submit(' ');
  await screen.findByText('Enter a path in the workspace.');
  submit('../out.csv');
  await screen.findByText('That is outside the workspace.');
  submit('old.csv');
  const question = await screen.findByRole('alertdialog');
  expect(save.mock.calls.map(([{ overwrite }]) => overwrite)).toEqual([false, false]);
  fireEvent.click(within(question).getByText('Replace'));
  expect((await screen.findByText('Saved to old.csv.')).closest('[aria-live]')).toBeTruthy();
  expect(save).toHaveBeenLastCalledWith({ chatId, blob: BLOB, path: 'old.csv', overwrite: true });
  expect(screen.queryByRole('dialog')).toBeNull();
  expect(opener).toHaveFocus();
  expect(opener.parentElement).toHaveTextContent('Saved to old.csv');
});

test('an installation lists each pin and where it comes from', async () => {
  const card = {
    kind: 'python-packages',
    data: { packages: [{ name: 'six', version: '1.17.0', from: 'mirror.test' }] },
  };
  await showChat([tool({ tool: 'python/install_packages', state: 'waiting', card })]);
  expect(await screen.findByRole('list', { name: 'Python packages' })).toHaveTextContent(
    'six==1.17.0 from mirror.test',
  );
});
