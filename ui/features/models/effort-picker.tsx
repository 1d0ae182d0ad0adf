import type { ReactNode } from 'react';
import { effortLabels } from '../../../shared/effort-labels';
import { QuickPick } from '../../components/quick-pick';
import type { DialogProps } from '../../shell/slots';
import { selectEffort, useCurrentModel } from './selection';

export function EffortPicker({ close }: DialogProps): ReactNode {
  const { choice, effort: current } = useCurrentModel();
  const offered = choice?.efforts.length ? choice.efforts : (['auto'] as const);
  const items = offered.map((effort) => ({
    id: effort,
    label: effortLabels[effort],
    group: 'Reasoning effort',
    icon: effort === current ? 'check' : 'blank',
    note: effort === choice?.defaultEffort ? 'default' : undefined,
    current: effort === current,
    pick: () => selectEffort(effort),
  }));
  return <QuickPick title="Reasoning effort" placement="toolbar" items={items} close={close} />;
}
