import { openWindow } from './editor';

import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { CommandOutput } from '../../extension/features/terminal/command-output';
import { commandEnvironment } from '../../extension/features/terminal/environment';
import { supervise } from '../../extension/features/terminal/supervise.node';
import { localFiles } from '../../extension/node/local-files';
import { createWorkspace } from '../../extension/vscode/workspace';
import { messageOf } from '../../shared/errors';
import type { Place } from './place';
import { stoppedBy } from './stopped-by';
import { PASSED, type Command, type Language, type Task } from './tasks/task';

/** Only ends an endless loop: a cold Go build on a busy machine can take minutes. */
const COMMAND_SECONDS = 300;
const OUTPUT_CHARACTERS = 2000;

export interface Verdict {
  passed: boolean;
  output: string;
}

/** Adds the hidden test to the folder, and runs it in the sandbox. No agent may work there afterwards. */
export async function judge({ hidden, language }: Task, place: Place): Promise<Verdict> {
  for (const [name, content] of Object.entries(hidden)) {
    // The agent may have left a link of that name, which leads out of the folder.
    await rm(join(place.folder, name), { recursive: true, force: true });
    await writeFile(join(place.folder, name), content, { flag: 'wx' });
  }
  let last: Verdict = { passed: false, output: '' };
  for (const command of language.judge) {
    last = await run(command, place);
    if (!last.passed) return last;
  }
  return { ...last, passed: last.output.includes(PASSED) };
}

/** Why a language's tasks cannot be run, if they cannot. */
export async function missingToolchain({ name, probe }: Language, place: Place): Promise<string | undefined> {
  return (await run(probe, place)).passed ? undefined : `It needs ${name}, and "${probe.join(' ')}" fails.`;
}

async function run([program, ...args]: Command, { folder, sandbox, hiddenUris, signal }: Place): Promise<Verdict> {
  signal.throwIfAborted();
  const launch = { program, args, cwd: folder, env: commandEnvironment(process.env) };
  const workspace = { ...createWorkspace(openWindow(folder), localFiles), editorFolders: hiddenUris };
  const confined = await sandbox?.confine(launch, { workspace, network: false, isServer: false });
  const output = new CommandOutput();
  const overTime = AbortSignal.timeout(COMMAND_SECONDS * 1000);
  try {
    const running = await supervise(confined?.launch ?? launch, (bytes) => output.write(bytes));
    const { code } = await stoppedBy([signal, overTime], running.stop, running.ended);
    const ending = overTime.aborted ? `\nIt was stopped after ${COMMAND_SECONDS} seconds.` : '';
    return { passed: code === 0, output: output.text(OUTPUT_CHARACTERS) + ending };
  } catch (error) {
    return { passed: false, output: messageOf(error) };
  } finally {
    await confined?.dispose();
  }
}
