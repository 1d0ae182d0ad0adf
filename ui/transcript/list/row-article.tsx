import { memo, useCallback, useState, type NamedExoticComponent } from 'react';
import { useStore } from 'zustand';
import { isWithin } from '../../../shared/rows';
import { Boundary } from '../../shell/boundary';
import { useChat } from '../../shell/chat-store';
import type { RowProps } from '../../shell/slots';
import { textIdOf } from '../rows/message-text';
import { kindOf } from '../rows/row-kinds';
import { rowAt } from '../store/held-rows';
import { useView } from '../view';

/** Each article listens for its own row, so a token draws one row and not the list. */
export const RowArticle: NamedExoticComponent<{ index: number }> = memo(function RowArticle({ index }) {
  const { chatId, rows, viewport } = useView();
  const row = useStore(rows.store, (held) => rowAt(held, index));
  const rowCount = useStore(rows.store, (held) => held.rowCount);
  const isReplaced = useChat(({ chat }) => isWithin(chat?.replaced ?? [], index));
  const register = useCallback((article: HTMLElement) => viewport.register(index, article), [viewport, index]);
  // Screen readers speak a change in the focused element's description, which would repeat the announcer.
  const [wasFocusedLive, setFocusedLive] = useState(false);
  if (!row) return null;

  const { label, isMessage } = kindOf(row);
  const name = label(row) + (isReplaced ? ', replaced' : '');
  const isLive = row.kind === 'reply' && row.state === 'streaming';
  return (
    <article
      ref={register}
      className={`row row-${row.kind}${isReplaced ? ' row-replaced' : ''}`}
      data-index={index}
      tabIndex={-1}
      onFocusCapture={() => setFocusedLive(isLive)}
      onBlurCapture={() => setFocusedLive(false)}
      aria-label={name}
      aria-describedby={isMessage && !isLive && !wasFocusedLive ? textIdOf(index) : undefined}
      aria-posinset={index + 1}
      aria-setsize={rowCount}
      aria-busy={isLive}
    >
      {isMessage && <h1 className="visually-hidden">{name}</h1>}
      <RowBody chatId={chatId} index={index} row={row} />
    </article>
  );
});

const RowBody = memo(function RowBody(props: RowProps) {
  const { Body } = kindOf(props.row);
  return (
    <Boundary name="This message">
      <Body {...props} />
    </Boundary>
  );
});
