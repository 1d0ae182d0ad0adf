import { lazy, type ReactNode } from 'react';
import { Icon } from '../../components/icon';
import type { ChatProps } from '../../shell/slots';
import { useCatalog } from './catalog';
import './welcome.css';

const FirstRunCard = lazy(async () => ({ default: (await import('./first-run-card')).FirstRunCard }));

export function Welcome({ chatId }: ChatProps): ReactNode {
  const catalog = useCatalog();
  if (!catalog) return null;
  if (catalog.firstRun) return <FirstRunCard chatId={chatId} />;
  return (
    <div className="greeting">
      <Icon name="comment-discussion" />
      <h1>What shall we work on?</h1>
      <p>Ask about your code, or describe a change. You choose what needs your approval.</p>
      <p>
        Type <kbd>/</kbd> for commands.
      </p>
    </div>
  );
}
