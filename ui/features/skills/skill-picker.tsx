import { useEffect, useState, type ReactNode } from 'react';
import { messageOf } from '../../../shared/errors';
import type { SkillInfo, SkillListing, SkillOrigin } from '../../../shared/skills';
import { announce } from '../../components/live-region';
import { matchesQuery } from '../../components/matches';
import { QuickPick, type PickItem } from '../../components/quick-pick';
import { useChat } from '../../shell/chat-store';
import { openDialog } from '../../shell/dialogs';
import { returnToDraft } from '../../shell/draft-store';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import type { DialogProps } from '../../shell/slots';
import { useSkills } from './store';

const GROUPS: Record<SkillOrigin, string> = { workspace: 'Workspace', bundle: 'Bundles', extension: 'Extensions' };

export function SkillPicker({ chatId, close }: DialogProps): ReactNode {
  const [{ listing, problem }, setLoaded] = useState<{ listing?: SkillListing; problem?: string }>({});
  const [query, setQuery] = useState(useSkills.getState().query ?? '');
  const active = useChat(({ chat }) => chat?.skill);
  useEffect(() => {
    useSkills.setState({ query: undefined });
    rpc.request('skills/list', {}).then(
      (loaded) => setLoaded({ listing: loaded }),
      (error: unknown) => setLoaded({ problem: messageOf(error) }),
    );
  }, []);

  function activate(name: string | undefined): void {
    const news = name ? `The skill ${name} is active.` : 'No skill is active.';
    rpc.request('skills/activate', { chatId, name }).then(() => announce(news), reportProblem);
  }

  const skillItem = ({ name, description, origin }: SkillInfo): PickItem => ({
    id: `skill ${name}`,
    label: name,
    description,
    group: GROUPS[origin],
    icon: name === active ? 'check' : 'blank',
    note: name === active ? 'active' : undefined,
    current: name === active,
    pick: () => activate(name),
  });
  const found = listing ? [...listing.skills.map(skillItem), ...otherItems(listing, chatId)] : [];
  const actions: PickItem[] = [
    ...(active
      ? [{ id: 'off', label: `Turn off ${active}`, icon: 'circle-slash', pick: () => activate(undefined) }]
      : []),
    { id: 'bundles', label: 'Install or remove bundles…', icon: 'package', pick: () => openDialog('bundles') },
  ];
  const matches = ({ label, description = '', group }: PickItem) =>
    matchesQuery(`${label} ${description} ${group}`, query);
  // Without the list, Enter would pick an action that the user never saw highlighted.
  const items =
    listing || problem ? [...found.filter(matches), ...actions.map((action) => ({ ...action, pinned: true }))] : [];

  return (
    <QuickPick
      title="Skills"
      filterLabel="Filter skills"
      items={items}
      initialQuery={query}
      onQuery={setQuery}
      close={close}
    >
      {problem && <p>{problem}</p>}
      {listing && found.length === 0 && (
        <p>No skills yet. Put one in .agents/skills/NAME/SKILL.md, or install a bundle.</p>
      )}
    </QuickPick>
  );
}

function otherItems({ prompts, collisions, skipped }: SkillListing, chatId: string): PickItem[] {
  const open = (path: string) => rpc.request('editor/open', { path }).catch(reportProblem);
  const unused = (group: string, path: string, problem: string, index: number): PickItem => ({
    id: `${group} ${index}`,
    label: path,
    problem,
    group,
    icon: 'warning',
    // One in a bundle or an extension starts with its name and a colon.
    pick: () => (path.includes('/') && !path.includes(': ') ? open(path) : announce(problem)),
  });
  return [
    ...prompts.map(({ name, description }) => ({
      id: `prompt ${name}`,
      label: name,
      description,
      group: 'Prompts',
      icon: 'comment',
      pick: () => returnToDraft(chatId, { text: `/prompt ${name} ` }),
    })),
    ...collisions.map(({ location, reason }, index) => unused('Passed over', location, reason, index)),
    ...skipped.map(({ path, cause }, index) => unused('Skipped', path, cause, index)),
  ];
}
