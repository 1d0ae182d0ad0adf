import type { ReactNode } from 'react';
import { effortLabels } from '../../../shared/effort-labels';
import { Note } from '../../components/note';
import { PickerButton } from '../../components/picker-button';
import { useCurrentModel } from './selection';
import './toolbar.css';

export function ModelButton(): ReactNode {
  const { id, choice } = useCurrentModel();
  const text = choice?.label ?? id;
  const caveat = choice?.problem ?? (choice?.needsKey ? 'Needs a key' : undefined);
  return (
    <PickerButton
      dialog="models"
      label={text ? `Model: ${text}` : 'Model'}
      detail={[choice?.server, caveat].filter(Boolean).join('\n')}
      icon={choice?.problem && 'warning'}
      text={text ?? 'Model'}
    />
  );
}

export function EffortButton(): ReactNode {
  const { effort } = useCurrentModel();
  if (!effort) return null;
  const text = effortLabels[effort];
  // Beside the shield, a bare "Auto" would read as the approval mode.
  const shown = effort === 'auto' ? `Effort: ${text}` : text;
  return <PickerButton dialog="effort" icon="thinking" label={`Reasoning effort: ${text}`} text={shown} />;
}

export function ModelProblem(): ReactNode {
  const { choice } = useCurrentModel();
  if (!choice?.problem) return null;
  return (
    <div className="model-problem">
      <Note kind="warning">{choice.problem}</Note>
    </div>
  );
}
