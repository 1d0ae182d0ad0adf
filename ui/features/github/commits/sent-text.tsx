import type { ReactNode } from 'react';
import '../../../components/output.css';
import { RevealedLines } from '../../../components/revealed-text';

/** Lines that go out in the user's name, with nothing in them invisible. */
export function SentText({ label, text }: { label: string; text: string }): ReactNode {
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls, so keys must reach it.
    <pre className="output" role="group" aria-label={label} tabIndex={0}>
      <RevealedLines text={text} />
    </pre>
  );
}
