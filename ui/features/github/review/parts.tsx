import type { ReactNode } from 'react';
import type { ReviewedPull } from '../../../../shared/github-review';
import { LinkButton } from '../../../components/link-button';
import { Note } from '../../../components/note';
import { RevealedLines, RevealedText } from '../../../components/revealed-text';
import { Link } from '../../../transcript/markdown/link';
import './review.css';

export function PullLine({ pull }: { pull: Omit<ReviewedPull, 'head'> }): ReactNode {
  return (
    <p>
      <Link href={pull.url}>{`${pull.repository}#${pull.number}`}</Link> <RevealedText text={pull.title} />
    </p>
  );
}

/** Markdown as its source. Rendered, it could hide comments, addresses and images from the person who signs it. */
export function ExactText({ text }: { text: string }): ReactNode {
  return (
    <p className="pull-text">
      <RevealedLines text={text} />
    </p>
  );
}

export function LoadProblem({ problem, retry }: { problem: string; retry(): void }): ReactNode {
  return (
    <Note kind="warning">
      The review could not be loaded. {problem} <LinkButton onClick={retry}>Retry</LinkButton>
    </Note>
  );
}

export function listOf(sources: { label: string }[]): string | undefined {
  return sources.map(({ label }) => label).join('; ') || undefined;
}
