import type { ReactNode } from 'react';
import type { GitFactsCardData } from '../../../../shared/github-commits';
import { Facts } from '../../../components/facts';
import { Note } from '../../../components/note';
import type { ToolCardProps } from '../../../shell/slots';
import { Link } from '../../../transcript/markdown/link';
import './commits.css';
import { SentText } from './sent-text';

export function FactsCard({ card }: ToolCardProps): ReactNode {
  const { facts, message, note, link } = card.data as GitFactsCardData;
  return (
    <div className="git-card">
      <Facts facts={facts} />
      {message && <SentText label="Commit message" text={message} />}
      {note && <Note kind="info">{note}</Note>}
      {link && (
        <p>
          <Link href={link.url}>{link.text}</Link>
        </p>
      )}
    </div>
  );
}
