import { memo, type NamedExoticComponent } from 'react';
import { useStore } from 'zustand';
import { Boundary } from '../../shell/boundary';
import { kindOf } from '../rows/row-kinds';
import { rowAt } from '../store/held-rows';
import { useView } from '../view';

interface RowArticleProps {
  index: number;
  measure(element: HTMLElement | null): void;
  onFocus(index: number): void;
}

/** Each article listens for its own row, so a token draws one row and not the list. */
export const RowArticle: NamedExoticComponent<RowArticleProps> = memo(function RowArticle({ index, measure, onFocus }) {
  const { chatId, rows } = useView();
  const row = useStore(rows.store, (held) => rowAt(held, index));
  const rowCount = useStore(rows.store, (held) => held.rowCount);
  if (!row) return null;
  const { Body, label } = kindOf(row);
  return (
    <article
      ref={measure}
      className={`row row-${row.kind}`}
      data-index={index}
      tabIndex={-1}
      onFocusCapture={() => onFocus(index)}
      aria-label={label(row)}
      aria-posinset={index + 1}
      aria-setsize={rowCount}
      aria-busy={row.kind === 'reply' && row.state === 'streaming'}
    >
      <Boundary name="This message">
        <Body chatId={chatId} index={index} row={row} />
      </Boundary>
    </article>
  );
});
