import { useRef, type KeyboardEvent, type ReactNode, type RefObject } from 'react';
import { flushSync } from 'react-dom';
import { exactCount } from '../../../../shared/amounts';
import { LONGEST_TEXT, type Change } from '../../../../shared/github-review';
import { Button } from '../../../components/button';
import '../../../components/fields.css';
import { useFocusHeir } from '../../../components/focus';
import { commandKeyName, pressedKey } from '../../../components/keys';
import { LinkButton } from '../../../components/link-button';
import { Note } from '../../../components/note';
import { useWork } from '../../../components/use-work';
import { isSame, keepUnsaved, saveUnsaved, SUMMARY, type Unsaved, type Wording } from './edits';
import type { DraftPlace } from './loading';

interface EditorProps {
  place: DraftPlace;
  part: string;
  saved: Wording & { changed: Change };
  unsaved: Unsaved;
  /** What a new suggestion starts from. Absent where none can be started. */
  replaced?: string;
  /** The draft has left, so these words can only be copied. */
  isLocked: boolean;
  /** Gets the focus back. */
  opener: RefObject<HTMLElement | null>;
  /** The part as it is saved, for when that changes under the editor. */
  children: ReactNode;
}

export function Editor({ place, part, saved, unsaved, replaced, isLocked, opener, children }: EditorProps): ReactNode {
  const work = useWork();
  const group = useFocusHeir<HTMLDivElement>(opener);
  const suggestionBox = useRef<HTMLTextAreaElement>(null);
  const isOvertaken = saved.changed.revision > unsaved.revision && !work.isPending;
  const name = part === SUMMARY ? 'Summary' : 'Comment';
  const change = (wording: Partial<Wording>) => keepUnsaved(place, part, { ...unsaved, ...wording });
  const discard = () => keepUnsaved(place, part, undefined);

  function save(): void {
    if (isLocked) return;
    // The user has the other version before them, and so replaces it knowingly.
    const revision = Math.max(unsaved.revision, saved.changed.revision);
    work.start(async () => {
      if ([unsaved.body, unsaved.suggestion ?? ''].some(({ length }) => length > LONGEST_TEXT))
        throw new Error(`Not saved, because it is longer than ${exactCount(LONGEST_TEXT)} characters.`);
      await saveUnsaved(place, part, { ...unsaved, revision });
    }, `${name} saved`);
  }

  function toggleSuggestion(): void {
    flushSync(() =>
      change({ suggestion: unsaved.suggestion === undefined ? (saved.suggestion ?? replaced) : undefined }),
    );
    suggestionBox.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const key = pressedKey(event);
    if (key === 'Enter' && (event.ctrlKey || event.metaKey)) save();
    else if (key !== 'Escape') return;
    else if (isSame(unsaved, saved)) discard();
    // One stray key must not cost what was typed.
    else group.current?.querySelector<HTMLElement>('.pull-discard')?.focus();
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    // oxlint-disable-next-line jsx-a11y/no-static-element-interactions -- Its keys work from any of its controls.
    <div ref={group} className="pull-editor" onKeyDown={onKeyDown}>
      {(isOvertaken || isLocked) && children}
      <div className="pull-fields">
        <div role="status">
          {isLocked && <Note kind="warning">The review was sent without this edit of yours.</Note>}
          {isOvertaken && !isLocked && (
            <Note kind="warning">
              {saved.changed.by === 'agent' ? 'The agent changed this' : 'This was changed'} while you were editing.
              That version is above, and yours is below.
            </Note>
          )}
        </div>
        <textarea
          className="text-input"
          aria-label={name}
          dir="auto"
          readOnly={isLocked}
          value={unsaved.body}
          onChange={({ target }) => change({ body: target.value })}
        />
        {unsaved.suggestion !== undefined && (
          <label className="field">
            <span className="field-hint">Suggested replacement (empty deletes the lines)</span>
            <textarea
              ref={suggestionBox}
              className="text-input pull-code"
              spellCheck={false}
              readOnly={isLocked}
              value={unsaved.suggestion}
              onChange={({ target }) => change({ suggestion: target.value })}
            />
          </label>
        )}
        {work.problem && <Note kind="error">{work.problem}</Note>}
        <div className="pull-controls">
          {!isLocked && (
            <Button disabled={work.isPending} onClick={save}>
              {isOvertaken ? 'Replace with mine' : 'Save'}
            </Button>
          )}
          <Button secondary className="pull-discard" onClick={discard}>
            Discard
          </Button>
          {(unsaved.suggestion ?? saved.suggestion ?? replaced) !== undefined && !isLocked && (
            <LinkButton onClick={toggleSuggestion}>
              {unsaved.suggestion === undefined ? 'Add suggestion' : 'Remove suggestion'}
            </LinkButton>
          )}
          {!isLocked && <span className="field-hint">{commandKeyName}+Enter saves</span>}
        </div>
      </div>
    </div>
  );
}
