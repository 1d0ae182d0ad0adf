import { useMemo, type KeyboardEvent, type ReactNode } from 'react';
import { placesIn, type ArtifactNotes } from './artifact-notes';
import { Button } from './button';
import './fields.css';
import { commandKeyName, pressedKey } from './keys';
import { RowSelect } from './row-select';

interface CommentFormProps {
  markdown: string;
  notes: ArtifactNotes;
  change(change: Partial<ArtifactNotes>): void;
  send(): void;
}

const WHOLE = 'The whole document';

/** One comment for each place in a document. They are sent together. */
export function CommentForm({ markdown, notes: { comments, place = '' }, change, send }: CommentFormProps): ReactNode {
  const places = useMemo(() => placesIn(markdown), [markdown]);
  const written = Object.entries(comments).filter(([, text]) => text.trim());
  const others = written.filter(([name]) => name !== place);

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const key = pressedKey(event);
    if (key === 'Escape') {
      event.currentTarget.closest('article')?.focus({ preventScroll: true });
      change({ place: undefined });
    } else if (key === 'Enter' && (event.ctrlKey || event.metaKey)) send();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- Its keys work from any of its controls.
    <div className="artifact-comments" role="group" aria-label="Comments" onKeyDown={onKeyDown}>
      {places.length > 0 && (
        <RowSelect
          label="Comment on"
          options={['', ...places].map((name) => ({ value: name, label: name || WHOLE }))}
          value={place}
          onChange={(name) => change({ place: name })}
        />
      )}
      <textarea
        className="text-input"
        aria-label="Your comment"
        placeholder={`Your comment (${commandKeyName}+Enter sends)`}
        dir="auto"
        value={comments[place] ?? ''}
        onChange={({ target }) => change({ comments: { ...comments, [place]: target.value } })}
      />
      {others.length > 0 && (
        <ul aria-label="Your other comments">
          {others.map(([name, text]) => (
            <li key={name}>
              <span>{name || WHOLE}:</span> {text}
            </li>
          ))}
        </ul>
      )}
      <Button secondary disabled={written.length === 0} onClick={send}>
        {written.length > 1 ? `Send ${written.length} comments` : 'Send comment'}
      </Button>
    </div>
  );
}
