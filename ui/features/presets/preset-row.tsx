import type { ReactNode } from 'react';
import type { ListedPreset } from '../../../shared/contract/presets';
import { effortLabels } from '../../../shared/effort-labels';
import { Icon } from '../../components/icon';
import { IconButton } from '../../components/icon-button';

export type Action = 'apply' | 'rename' | 'duplicate' | 'delete';

export function PresetRow({ preset, begin }: { preset: ListedPreset; begin(action: Action): void }): ReactNode {
  const { setup, modelLabel, problems } = preset;
  const { name } = setup;
  const summary = [modelLabel, effortLabels[setup.effort], setup.skill].filter(Boolean).join(' · ');
  return (
    <li className="preset">
      <button type="button" className="preset-choice" aria-haspopup="dialog" onClick={() => begin('apply')}>
        <span>{name}</span>{' '}
        <span className="preset-summary">
          {problems.length > 0 && <Icon name="warning" />}
          {problems[0] ?? summary}
        </span>
      </button>
      <IconButton icon="edit" label={`Rename ${name}`} onClick={() => begin('rename')} />
      <IconButton icon="copy" label={`Duplicate ${name}`} onClick={({ detail }) => detail < 2 && begin('duplicate')} />
      <IconButton icon="trash" label={`Delete ${name}`} onClick={() => begin('delete')} />
    </li>
  );
}
