import type { ReactNode } from 'react';
import type { CommitCardData } from '../../../../shared/github-commits';
import { Facts } from '../../../components/facts';
import { Note } from '../../../components/note';
import { RevealedText } from '../../../components/revealed-text';
import type { ToolCardProps } from '../../../shell/slots';
import { Link } from '../../../transcript/markdown/link';
import { CommitDiff } from './commit-diff';
import './commits.css';
import { SentText } from './sent-text';

export function CommitCard({ chatId, card, isOpen }: ToolCardProps): ReactNode {
  const { repository, branch, parent, message, diff, notes, commit } = card.data as CommitCardData;
  const facts = { Repository: repository, Branch: `${branch}, after ${parent.slice(0, 7)}` };
  return (
    <div className="git-card">
      {commit && (
        <p className="git-links">
          <span>
            <Link href={commit.url}>{`Commit ${commit.sha.slice(0, 7)}`}</Link>{' '}
            <RevealedText text={message.split('\n', 1).join()} />
          </span>
          {commit.editorUrl && <Link href={commit.editorUrl}>Open the branch in vscode.dev</Link>}
        </p>
      )}
      {(!commit || isOpen) && (
        <>
          <Facts facts={facts} />
          <SentText label="Commit message" text={message} />
          <CommitDiff chatId={chatId} diff={diff} />
          {notes.map((note) => (
            <Note key={note} kind="info">
              {note}
            </Note>
          ))}
        </>
      )}
    </div>
  );
}
