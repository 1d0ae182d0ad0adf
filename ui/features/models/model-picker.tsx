import type { ReactNode } from 'react';
import { compactCount, dollars } from '../../../shared/amounts';
import type { ModelChoice } from '../../../shared/models';
import { QuickPick, type PickItem } from '../../components/quick-pick';
import { openDialog } from '../../shell/dialogs';
import type { DialogProps } from '../../shell/slots';
import { useCatalog, useDiscovery } from './catalog';
import { selectModel, useCurrentModel } from './selection';

const addProvider: PickItem = {
  id: '',
  label: 'Add provider…',
  icon: 'add',
  pinned: true,
  pick: () => openDialog('provider'),
};

const manageModels: PickItem = {
  id: ' ',
  label: 'Manage Ollama models…',
  icon: 'cloud-download',
  pinned: true,
  pick: () => openDialog('ollama'),
};

export function ModelPicker({ close }: DialogProps): ReactNode {
  const known = useCatalog();
  const discovery = useDiscovery();
  const current = useCurrentModel();
  const { choices = [], problems = [] } = discovery.catalog ?? known ?? {};
  const items = sortByServer(choices).map((choice) => toItem(choice, choice.id === current.id));

  return (
    <QuickPick
      title="Models"
      placement="toolbar"
      filterLabel="Filter models"
      items={[...items, addProvider, manageModels]}
      close={close}
    >
      {!discovery.catalog && <p>{discovery.failure ?? 'Looking for more models…'}</p>}
      {choices.some(hasPrice) && <p>Prices are for a million tokens.</p>}
      {problems.map(({ server, message }) => (
        <p key={`${server} ${message}`}>
          {server}: {message}
        </p>
      ))}
    </QuickPick>
  );
}

/** Servers keep the order in which they first appear. */
function sortByServer(choices: ModelChoice[]): ModelChoice[] {
  const servers = [...new Set(choices.map(({ server }) => server))];
  return servers.flatMap((server) => choices.filter((choice) => choice.server === server));
}

function toItem(choice: ModelChoice, current: boolean): PickItem {
  return {
    id: choice.id,
    label: choice.label,
    detail: factsOf(choice).join(' · ') || undefined,
    keywords: [isFree(choice) ? 'free' : '', ...(choice.abilities ?? [])].join(' '),
    group: choice.server,
    icon: choice.problem ? 'warning' : current ? 'check' : 'blank',
    note: choice.needsKey ? 'needs a key' : choice.note,
    problem: choice.problem,
    current,
    pick: () => selectModel(choice),
  };
}

const isFree = ({ prices }: ModelChoice) => prices?.input === 0 && prices.output === 0;
const hasPrice = (choice: ModelChoice) => choice.prices !== undefined && !isFree(choice);
const price = (amount: number) => dollars(amount).replace(/\.00$/, '');

/** The price comes first, since a narrow view cuts the end. What nobody has stated is left out. */
function factsOf(choice: ModelChoice): string[] {
  const { prices, window, abilities = [] } = choice;
  const cost = prices && (isFree(choice) ? 'Free' : `${price(prices.input)} in, ${price(prices.output)} out`);
  return [cost, window && `${compactCount(window)} window`, ...abilities].filter((fact) => typeof fact === 'string');
}
