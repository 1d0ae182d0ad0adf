import { ChildProcess, spawn } from 'node:child_process';
import { setImmediate } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';
import { diskWorkspace } from '../../core/workspace/testing/disk-workspace';
import { toolContext } from '../../core/workspace/testing/tool-context';
import { ripgrepSieve } from './ripgrep.node';
import { searchText } from './search-text';

vi.mock('node:child_process', async (original) => ({ ...(await original()), spawn: vi.fn() }));

it('reads every file, and leaves no error unheard, when no file descriptor is free for ripgrep', async () => {
  const heard: boolean[] = [];
  // As Node does then: the child has no streams, and reports the error on the next tick.
  vi.mocked(spawn).mockImplementation(() => {
    const child = new ChildProcess();
    process.nextTick(() => heard.push(child.listenerCount('error') > 0 && child.emit('error', new Error('EMFILE'))));
    return child;
  });
  const { workspace } = await diskWorkspace({ a: 'needle', b: 'hay' });
  const context = toolContext();
  const prepared = await searchText(workspace, ripgrepSieve('rg')).prepare({ query: 'needle' }, context);
  expect((await prepared.run(context)).content).toBe('a:1: needle');
  await setImmediate();
  expect(new Set(heard)).toEqual(new Set([true]));
});
