import type { ReactNode } from 'react';
import { exactCount } from '../../../shared/amounts';
import type { RewindPlan } from '../../../shared/contract/changes';
import { Icon } from '../../components/icon';
import { RevealedText } from '../../components/revealed-text';

const actions: Record<RewindPlan['going'][number]['action'], { icon: string; remark?: string }> = {
  restore: { icon: 'diff-modified' },
  recreate: { icon: 'diff-added', remark: 'comes back' },
  remove: { icon: 'diff-removed', remark: 'is removed' },
};

/** What stays comes first, so that a long list cannot hide it. */
export function RewindFiles({ plan: { going, staying } }: { plan: RewindPlan }): ReactNode {
  if (going.length + staying.length === 0) return <p className="change-remark">No file has to go back.</p>;
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls, so keys must reach it.
    <div className="rewind-files" role="group" aria-label="What happens to the files" tabIndex={0}>
      <Paths
        title="Staying as they are"
        items={staying.map(({ path, reason }) => ({ path, icon: 'warning', remark: reason }))}
      />
      <Paths title="Going back" items={going.map(({ path, action }) => ({ path, ...actions[action] }))} />
    </div>
  );
}

function Paths({
  title,
  items,
}: {
  title: string;
  items: { path: string; icon: string; remark?: string }[];
}): ReactNode {
  if (items.length === 0) return null;
  return (
    <div className="change-section">
      <h3>
        {title} <span className="change-remark">{exactCount(items.length)}</span>
      </h3>
      <ul aria-label={title}>
        {items.map(({ path, icon, remark }, position) => (
          <li key={position} className="change-item">
            <Icon name={icon} />
            <span className="change-text">
              <RevealedText text={path} /> {remark && <span className="change-remark">{remark}</span>}
            </span>
          </li>
        ))}
      </ul>
    </div>
  );
}
