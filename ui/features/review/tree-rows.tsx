import { memo, type NamedExoticComponent, type ReactNode } from 'react';
import type { FileDiff } from '../../../shared/cards';
import { Counts, FileName, hasText } from '../../components/diff/file-parts';
import { SIGNS, type Line } from '../../components/diff/lines';
import type { Token } from '../../components/highlight/protocol';
import { Icon } from '../../components/icon';
import { IconButton } from '../../components/icon-button';
import { RevealedText } from '../../components/revealed-text';
import type { HunkItem } from './outline';

interface ChoiceProps {
  /** Absent where there is nothing to choose. */
  acceptance?: boolean | 'mixed';
  onToggle(): void;
}

/** For the pointer. Its row tells a screen reader the state, and takes the key. */
function Choice({ acceptance, onToggle }: ChoiceProps): ReactNode {
  if (acceptance === undefined) return null;
  const title = acceptance === true ? 'Accepted. Click to reject (Space)' : 'Click to accept (Space)';
  return (
    <span className="review-choice" title={title} aria-hidden="true" onClick={onToggle}>
      <span>{acceptance && <Icon name={acceptance === true ? 'check' : 'dash'} />}</span>
    </span>
  );
}

interface FileRowProps extends ChoiceProps {
  file: FileDiff;
  isFolded: boolean;
  onFold(): void;
  onOpen(): void;
}

export function FileRow({ file, isFolded, onFold, onOpen, ...choice }: FileRowProps): ReactNode {
  return (
    <>
      <div className="review-heading">
        <span className="review-fold" aria-hidden="true" onClick={onFold}>
          {file.hunks.length > 0 && <Icon name={isFolded ? 'chevron-right' : 'chevron-down'} />}
        </span>
        <Choice {...choice} />
        <FileName file={file} />
        <Counts added={file.added} removed={file.removed} />
        {hasText(file) && (
          <IconButton icon="diff" label="Open diff" title="Open diff (Enter)" tabIndex={-1} onClick={onOpen} />
        )}
      </div>
      {file.note && <p className="review-note">{file.note}</p>}
    </>
  );
}

export function HunkRow({ item, ...choice }: ChoiceProps & { item: HunkItem }): ReactNode {
  const { first, last, added, removed } = item;
  return (
    <div className="review-heading">
      <Choice {...choice} />
      <span className="diff-path">{first === last ? `Line ${first}` : `Lines ${first}–${last}`} </span>
      <Counts added={added} removed={removed} />
    </div>
  );
}

const CHANGES: Record<Line['change'], string> = { added: 'Added', removed: 'Removed', kept: 'Unchanged' };

export const LineRow: NamedExoticComponent<{ line: Line; tokens?: Token[] }> = memo(function LineRow({ line, tokens }) {
  const { change, number, text, piece } = line;
  return (
    <div className={`review-code diff-${change}`}>
      <span className="visually-hidden">{`${CHANGES[change]} line ${number}${piece ? ', continued' : ''}: `}</span>
      <span className="diff-number" aria-hidden="true">
        {piece ? '…' : number}
      </span>
      <span className="diff-sign" aria-hidden="true">
        {SIGNS[change]}
      </span>
      <span className="diff-text">
        {tokens?.map(({ text: run, ...style }, position) => (
          <span key={position} style={style}>
            <RevealedText text={run} />
          </span>
        )) ?? <RevealedText text={text} />}
      </span>
    </div>
  );
});
