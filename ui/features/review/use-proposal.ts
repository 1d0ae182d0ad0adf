import { useEffect, useState } from 'react';
import type { DiffCardData, FileDiff } from '../../../shared/cards';
import { messageOf } from '../../../shared/errors';
import type { Row, ToolRow } from '../../../shared/rows';
import { rpc } from '../../shell/rpc';

interface Proposal {
  id: string;
  files: FileDiff[];
}

interface Followed {
  call?: ToolRow;
  proposal?: Proposal;
  /** The call has a newer proposal, which is on its way. */
  isStale: boolean;
  /** Whether it was seen waiting. */
  hasWaited: boolean;
  problem?: string;
}

/** Follows the call in this row, and the whole of what it proposes. */
export function useProposal(chatId: string, index: number): Followed {
  const [{ call, hasWaited }, setSeen] = useState<Pick<Followed, 'call' | 'hasWaited'>>({ hasWaited: false });
  const [proposal, setProposal] = useState<Proposal>();
  const [problem, setProblem] = useState<string>();
  const id = call?.card?.kind === 'diff' ? (call.card.data as DiffCardData).proposal : undefined;

  useEffect(() => {
    let latest = -1;
    function see(sequence: number, row: Row | undefined): void {
      if (sequence < latest) return;
      latest = sequence;
      if (row?.kind !== 'tool') return setProblem('There is no change here to review.');
      setSeen((seen) => ({ call: row, hasWaited: seen.hasWaited || row.state === 'waiting' }));
    }
    rpc.request('chat/rows', { chatId, start: index, count: 1 }).then(
      ({ sequence, rows }) => see(sequence, rows[0]),
      (error: unknown) => setProblem(messageOf(error)),
    );
    return rpc.on('chat/rows', (batch) => {
      for (const change of batch.chatId === chatId ? batch.changes : []) {
        if (change.op === 'set' && change.index === index) see(batch.sequence, change.row);
      }
    });
  }, [chatId, index]);

  useEffect(() => {
    if (!id) return undefined;
    let isWanted = true;
    rpc.request('review/files', { chatId, proposal: id }).then(
      (files) => isWanted && setProposal({ id, files }),
      (error: unknown) => isWanted && setProblem(messageOf(error)),
    );
    return () => void (isWanted = false);
  }, [chatId, id]);

  return { call, proposal, isStale: proposal?.id !== id, hasWaited, problem };
}
