import type { ApprovalMode } from '../../../../../shared/permissions';
import type { PythonRunCardData } from '../../../../../shared/python';
import type { ToolRow } from '../../../../../shared/rows';
import { editsOn } from '../../../../core/edits/testing/edits';
import { diskWorkspace } from '../../../../core/workspace/testing/disk-workspace';
import { chatRig, rowsOf } from '../../../../testing/chat-rig';
import { pythonTools } from '..';
import type { Interpreter } from '../../interpreter';

interface Options {
  files?: Parameters<typeof diskWorkspace>[0];
  folders?: string[];
  mode?: ApprovalMode;
  indexUrl?: string;
}

/** A chat with Python's tools behind the real gate, on a real folder. It is in Auto unless told otherwise. */
export async function pythonRig(interpreter: Interpreter, { files, folders, mode = 'auto', indexUrl }: Options = {}) {
  const disk = await diskWorkspace(files, { folders });
  const { edits } = editsOn(disk.workspace);
  const permissions = { standingOf: async () => ({ mode }), remember: async () => {} };
  const rig = await chatRig({ services: { permissions } });
  const { chat, server } = rig;
  // No test may reach the real hosts, which an empty address stands for.
  const sources = () => ({ indexUrl: indexUrl ?? server.origin, pyodideUrl: server.origin });
  rig.capabilities.tools = pythonTools({ interpreter, edits, sources });

  const lastCall = async () => (await rowsOf(chat)).findLast(({ kind }) => kind === 'tool') as ToolRow;

  async function start(name: string, input: object = {}) {
    server.reply({ calls: [{ name: `python_${name}`, arguments: input }] });
    server.reply({ text: 'Done.' });
    await chat.send('Go on', []);
  }

  /** The call's row, its card, and what the model was told. */
  async function ended() {
    await chat.settled();
    const row = await lastCall();
    const told = rig.messages().findLast(({ role }) => role === 'tool')?.content as string;
    return { row, card: row.card?.data as PythonRunCardData, told };
  }

  return {
    ...rig,
    disk,
    edits,
    lastCall,
    start,
    ended,
    call: (name: string, input?: object) => start(name, input).then(ended),
    /** Resolves with the row once the call waits for approval. */
    ask: (name: string, input?: object) => start(name, input).then(rig.waitingRow).then(lastCall),
    async decide(allowed: boolean) {
      await chat.approvals.decide(await rig.waitingRow(), { allowed });
      return ended();
    },
    blobText: async (id?: string) => new TextDecoder().decode(await chat.log.blobs.get(id!)),
  };
}
