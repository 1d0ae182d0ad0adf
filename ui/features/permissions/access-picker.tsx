import { useEffect, useState, type ReactNode } from 'react';
import type { Attachment } from '../../../shared/attachments';
import { isRunning } from '../../../shared/chats';
import type { ApprovalMode } from '../../../shared/permissions';
import { QuickPick, type PickItem } from '../../components/quick-pick';
import { useChat } from '../../shell/chat-store';
import { openDialog } from '../../shell/dialogs';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import type { DialogProps } from '../../shell/slots';
import './permissions.css';
import { chooseScope, modeLabels, nameOf, usePermissions } from './state';

const modeHints: Record<ApprovalMode, string> = { ask: 'before any change', auto: 'edits without asking' };

export function AccessPicker({ chatId, close }: DialogProps): ReactNode {
  const state = usePermissions('permissions/state');
  const editor = useEditor();
  const scope = useChat(({ chat }) => chat?.selection.scope);
  const isBusy = useChat(({ chat }) => chat !== undefined && isRunning(chat.activity));
  const hasMessages = useChat(({ chat }) => Boolean(chat?.title));
  // The list does not change under the pointer once it is shown.
  if (!state || !editor) return null;

  const modes = (['ask', 'auto'] as const).map((mode) => ({
    id: mode,
    group: 'Approval in this workspace',
    label: modeLabels[mode],
    description: modeHints[mode],
    isChosen: mode === state.mode,
    pick: () => void rpc.request('permissions/set-mode', { mode }).catch(reportProblem),
  }));

  const limit = scope?.kind === 'file' ? scope : undefined;
  const active = editor.file?.uri === limit?.uri ? undefined : editor.file;
  const description = hasMessages ? 'in a new chat' : undefined;
  const scopes = [
    { id: 'workspace', label: 'Workspace', isChosen: !scope, pick: () => chooseScope(chatId, { kind: 'workspace' }) },
    limit && { id: 'limit', label: `Only ${nameOf(limit.path)}`, isChosen: true, pick: close },
    active && {
      id: 'active',
      label: `Only ${nameOf(active.path)}`,
      description,
      pick: () => chooseScope(chatId, { kind: 'file', uri: active.uri }),
    },
    { id: 'file', label: 'One file…', description, pick: () => chooseScope(chatId, { kind: 'file' }) },
    state.hasMachine && {
      id: 'machine',
      label: 'Whole machine…',
      description: 'read-only',
      isChosen: scope?.kind === 'machine',
      pick: () => openDialog('machine'),
    },
  ].flatMap((choice) => (choice && (choice.isChosen || !isBusy) ? { ...choice, group: 'Access in this chat' } : []));

  const items: PickItem[] = [
    ...[...modes, ...scopes].map(({ isChosen, pick, ...item }) => ({
      ...item,
      icon: isChosen ? 'check' : 'blank',
      note: isChosen ? 'current' : undefined,
      current: isChosen,
      // Picking the mode in force still makes it the workspace's own.
      pick: isChosen && !(item.id in modeLabels) ? close : pick,
    })),
    { id: 'manage', label: 'Manage tool permissions…', icon: 'settings-gear', pick: () => openDialog('permissions') },
    ...(state.hasMachine
      ? [
          {
            id: 'commands',
            label: 'Manage allowed commands…',
            icon: 'terminal',
            pick: () => openDialog('allowed-commands'),
          },
        ]
      : []),
  ];
  return (
    <QuickPick title="Approval and access" placement="toolbar" items={items} close={close}>
      {state.problem && <p>{state.problem.message} Every call asks for now.</p>}
      {isBusy && <p>Access cannot change while the agent works.</p>}
      {!isBusy && !state.hasMachine && <p>In a browser there is no machine to read beyond the workspace.</p>}
    </QuickPick>
  );
}

/** Undefined until the host has answered. */
function useEditor(): { file?: Attachment } | undefined {
  const [editor, setEditor] = useState<{ file?: Attachment }>();
  useEffect(() => {
    rpc.request('editor/active', {}).then(
      (file) => setEditor({ file }),
      () => setEditor({}),
    );
  }, []);
  return editor;
}
