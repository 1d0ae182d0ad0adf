import type { ReactNode } from 'react';
import { counted } from '../../../../shared/amounts';
import type { PullCardData } from '../../../../shared/github-commits';
import { Facts } from '../../../components/facts';
import { RevealedText } from '../../../components/revealed-text';
import { useWholeText } from '../../../components/use-whole-text';
import { Note } from '../../../components/note';
import type { ToolCardProps } from '../../../shell/slots';
import { Link } from '../../../transcript/markdown/link';
import './commits.css';
import { SentText } from './sent-text';

export function PullCard({ chatId, card, isOpen }: ToolCardProps): ReactNode {
  const { repository, head, base, commitCount, title, body, isDraft, pull } = card.data as PullCardData;
  const isWhole = !pull || isOpen;
  const { text, problem } = useWholeText(chatId, isWhole ? body : undefined);
  const facts = {
    Title: title,
    Repository: repository,
    From: `${head}, ${counted(commitCount, 'commit')}`,
    Into: base,
    State: isDraft ? 'Draft' : 'Ready for review',
  };
  return (
    <div className="git-card">
      {pull && (
        <p>
          <Link href={pull.url}>{`${repository}#${pull.number}`}</Link> <RevealedText text={title} />
        </p>
      )}
      {isWhole && <Facts facts={facts} />}
      {/* As its source: rendered, Markdown could hide comments and addresses from the person who signs it. */}
      {text && <SentText label="Description" text={text} />}
      {problem && <Note kind="warning">The description could not be loaded. {problem}</Note>}
    </div>
  );
}
