import { useEffect, useState, type ReactNode } from 'react';
import type { Found, Searchable } from '../../../shared/contract/attachments';
import { messageOf } from '../../../shared/errors';
import { holdsLetters, matchesQuery } from '../../components/matches';
import { QuickPick, type PickItem } from '../../components/quick-pick';
import { openDialog } from '../../shell/dialogs';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import type { DialogProps } from '../../shell/slots';
import { attach, shownChat } from './arriving';
import { search, SOURCES, suggestionFor } from './mentions';
import { symbolOf } from './naming';

const ACTIONS: PickItem[] = [
  ...SOURCES.map(({ source, label, icon }) => ({
    id: source,
    label,
    icon,
    note: `@${source}`,
    pick: () => attach([{ source }]),
  })),
  { id: 'upload', label: 'Image or file from this computer…', icon: 'file-media', pick: pickFromComputer },
  { id: 'tools', label: 'List the agent’s tools', icon: 'tools', note: '/tools', pick: listTools },
  { id: 'access', label: 'Approval and access…', icon: 'shield', pick: () => openDialog('access') },
  { id: 'permissions', label: 'Tool permissions…', icon: 'settings-gear', pick: () => openDialog('permissions') },
  { id: 'presets', label: 'Workflow presets…', icon: 'bookmark', pick: () => openDialog('presets') },
  { id: 'save-preset', label: 'Save as preset…', icon: 'save', pick: () => openDialog('save-preset') },
];

/** The + menu. */
export function AttachPicker({ close }: DialogProps): ReactNode {
  const [query, setQuery] = useState('');
  const files = useFound(query, 'files');
  const symbols = useFound(query, 'symbols');
  const resources = useFound(query, 'resources');
  const items = [
    ...ACTIONS.filter(({ label, note = '' }) => matchesQuery(`${label} ${note}`, query)),
    ...itemsOf(files, 'Files and folders'),
    ...itemsOf(symbols, 'Symbols'),
    ...itemsOf(resources, 'Resources'),
  ];
  return (
    <QuickPick
      title="Attach"
      placement="toolbar"
      filterLabel="Find a file, folder or symbol"
      items={items}
      onQuery={setQuery}
      close={close}
    >
      {files.limit && <p>{files.limit}</p>}
    </QuickPick>
  );
}

function itemsOf({ matches }: Found, group: string): PickItem[] {
  return matches.map(suggestionFor).map(({ label, description, icon, onAccept }) => ({
    id: `${group} ${label} ${description}`,
    label,
    description,
    icon,
    group,
    pick: onAccept,
  }));
}

/** Until the next answer comes, what still fits of the last. */
function useFound(query: string, among: Searchable): Found {
  const [found, setFound] = useState<Found>({ matches: [] });
  useEffect(() => {
    let isCurrent = true;
    async function follow(): Promise<void> {
      for await (const answer of search(query.trim(), among)) {
        if (!isCurrent) return;
        setFound(answer);
      }
    }
    follow().catch((error: unknown) => isCurrent && setFound({ matches: [], limit: messageOf(error) }));
    return () => void (isCurrent = false);
  }, [query, among]);
  return { ...found, matches: found.matches.filter((match) => holdsLetters(symbolOf(match) ?? match.path, query)) };
}

function listTools(): void {
  shownChat()
    .then((chatId) => rpc.request('chat/command', { chatId, name: 'tools', text: '' }))
    .catch(reportProblem);
}

function pickFromComputer(): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  input.addEventListener('change', () => attach([...(input.files ?? [])]));
  input.click();
}
