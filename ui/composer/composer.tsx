import type { ReactNode } from 'react';
import { changeDraft, useDraft } from '../shell/draft-store';

export function Composer(): ReactNode {
  const text = useDraft((state) => state.draft.text);
  return <textarea aria-label="Message" value={text} onChange={(event) => changeDraft({ text: event.target.value })} />;
}
