import { useEffect, useState, type ReactNode } from 'react';
import { exactCount } from '../../../shared/amounts';
import type { CheckpointView, Inspection } from '../../../shared/compaction';
import { messageOf } from '../../../shared/errors';
import { dateAndTime } from '../../components/date-and-time';
import { Dialog } from '../../components/dialog';
import { Facts } from '../../components/facts';
import { Note } from '../../components/note';
import { rpc } from '../../shell/rpc';
import type { DialogProps } from '../../shell/slots';
import './compaction.css';

const count = (tokens: number) => `≈${exactCount(tokens)}`;

export function Inspector({ chatId, row, close }: DialogProps): ReactNode {
  const [{ inspection, problem }, setState] = useState<{ inspection?: Inspection; problem?: string }>({});
  useEffect(() => {
    rpc.request('compaction/inspect', { chatId, row }).then(
      (found) => setState({ inspection: found }),
      (error) => setState({ problem: messageOf(error) }),
    );
  }, [chatId, row]);

  const { checkpoint } = inspection ?? {};
  return (
    <Dialog title="Checkpoint" className="checkpoint-inspector" close={close}>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls */}
      <section className="dialog-content" aria-label="Its content" tabIndex={0}>
        {problem && <Note kind="error">{problem}</Note>}
        {inspection && (
          <>
            <p>{standingOf(checkpoint)}</p>
            <Facts
              facts={{
                Made: checkpoint && dateAndTime(checkpoint.at),
                Request:
                  checkpoint?.tokens &&
                  `From ${count(checkpoint.tokens.before)} to ${count(checkpoint.tokens.after)} tokens`,
                Next: nextOf(inspection),
              }}
            />
            {checkpoint && <Sections text={checkpoint.text} />}
          </>
        )}
      </section>
    </Dialog>
  );
}

/** As plain text, but for the headings. */
function Sections({ text }: { text: string }): ReactNode {
  return text
    .split(/^# (.+)\n/m)
    .map((part, position) =>
      position % 2 ? <h3 key={position}>{part}</h3> : part && <p key={position}>{part.trim()}</p>,
    );
}

function standingOf(checkpoint: CheckpointView | undefined): string {
  if (!checkpoint) return 'This chat has no checkpoint: the model gets all of it.';
  if (!checkpoint.isActive) return 'The model no longer gets this checkpoint.';
  return 'The model gets this in place of the older messages, and the most recent ones as they are.';
}

function nextOf({ mode, threshold }: Inspection): string {
  if (mode === 'manual') return 'When you send /compact';
  const review = mode === 'guided' ? ', after your review' : '';
  if (threshold !== undefined) return `From ${count(threshold)} tokens on${review}`;
  return `Only when the server refuses a request as too long${review}. The model’s window is not known: set contextWindowTokens in its profile.`;
}
