import { useEffect } from 'react';
import { create } from 'zustand';
import { counted, exactCount } from '../../../shared/amounts';
import type { CommandRecord } from '../../../shared/contract/changes';
import { rpc } from '../../shell/rpc';

/** By id. They never change, so a row that comes back into view has its own at once. */
const useRecords = create<Record<string, CommandRecord | undefined>>(() => ({}));

/** Undefined until the host has answered. */
export function useCommandRecord(id: string | undefined): CommandRecord | undefined {
  useEffect(() => {
    if (!id || useRecords.getState()[id]) return;
    // Nobody asked for this, and the drawer names the cause.
    rpc.request('changes/command', { id }).then(
      (record) => useRecords.setState({ [id]: record }),
      () => {},
    );
  }, [id]);
  return useRecords((records) => (id ? records[id] : undefined));
}

export function describeCommand(record: CommandRecord | undefined, undone?: 'all' | 'some'): string {
  if (!record) return 'Changed files';
  const { fileCount, folderCount, unrestorableCount, gap } = record;
  const total = fileCount + unrestorableCount;
  const changed = total > 0 ? `Changed ${counted(total, 'file')}` : folderCount > 0 && 'Changed folders';
  return [
    undone ? { all: 'Reverted', some: 'Partly reverted' }[undone] : changed,
    unrestorableCount > 0 && `${exactCount(unrestorableCount)} cannot be restored`,
    gap && 'Changes not fully tracked',
  ]
    .filter(Boolean)
    .join(' · ');
}
