import type { ReactNode } from 'react';
import { PickerButton } from '../../components/picker-button';
import { useChat } from '../../shell/chat-store';
import './presets.css';

export function PresetChip(): ReactNode {
  const name = useChat(({ chat }) => chat?.selection.preset?.name);
  if (name === undefined) return null;
  return <PickerButton dialog="presets" icon="bookmark" label={`Preset: ${name}`} text={name} />;
}
