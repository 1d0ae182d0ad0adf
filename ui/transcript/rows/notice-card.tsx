import { useRef, type ReactNode } from 'react';
import { useStore } from 'zustand';
import type { NoticeRow } from '../../../shared/rows';
import { Button } from '../../components/button';
import { Icon } from '../../components/icon';
import { reportProblem } from '../../shell/problems';
import type { RowProps } from '../../shell/slots';
import { useExpanded, useIsIdle, useView } from '../view';
import { DetailsToggle } from './details-toggle';
import { actionsFor, type Action } from './remedies';

/** A card with actions while it is the chat's last word, and a quiet line once the chat has moved on. */
export function NoticeCard(props: RowProps<NoticeRow>): ReactNode {
  const isLast = useStore(useView().rows.store, ({ rowCount }) => props.index === rowCount - 1);
  const isIdle = useIsIdle();
  return isLast && isIdle ? <CurrentNotice {...props} /> : <PastNotice {...props} />;
}

function CurrentNotice({ chatId, row: { notice } }: RowProps<NoticeRow>): ReactNode {
  const card = useRef<HTMLDivElement>(null);
  const actions = actionsFor(notice);

  function run(action: Action): void {
    // The buttons go when the chat moves on, and would take the focus with them.
    card.current?.closest('article')?.focus({ preventScroll: true });
    action.run(chatId, notice).catch(reportProblem);
  }

  return (
    <div ref={card} className={`notice notice-${notice.level}`}>
      <Icon name={notice.level} />
      <div className="notice-body">
        <h2 className="notice-title row-title" data-findable>
          {notice.title}
        </h2>
        {notice.detail && <p className="notice-detail">{notice.detail}</p>}
        {actions.length > 0 && (
          <div className="button-row">
            {actions.map((action, position) => (
              <Button key={action.label} secondary={position > 0} onClick={() => run(action)}>
                {action.label}
              </Button>
            ))}
          </div>
        )}
      </div>
    </div>
  );
}

function PastNotice({ index, row: { notice } }: RowProps<NoticeRow>): ReactNode {
  const [isOpen, toggle] = useExpanded(index);
  return (
    <>
      <div className="quiet-line">
        <Icon name={notice.level} />
        <h2 className="line-text row-title" data-findable>
          {notice.title}
        </h2>
        {notice.detail && <DetailsToggle isOpen={isOpen} onToggle={toggle} />}
      </div>
      {isOpen && <p className="row-inset notice-detail">{notice.detail}</p>}
    </>
  );
}
