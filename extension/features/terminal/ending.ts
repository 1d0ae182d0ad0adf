import type { CommandCardData } from '../../../shared/commands';
import type { ToolOutput } from '../../core/tool';

interface Printed {
  text: string;
  isGarbled: boolean;
  signalName?: string;
}

const GARBLED = 'Some output was not UTF-8, and shows as \uFFFD. That says nothing about any file’s content.';
const NPX_REFUSAL = /npx canceled due to missing packages/;
const NPX_HINT = 'npx installs nothing here. Install the package deliberately, then run it again.';

/** What the model and the card's one line are told of a command that has ended. */
export function describeEnding(
  card: CommandCardData,
  { text, isGarbled, signalName }: Printed,
): Pick<ToolOutput, 'content' | 'summary' | 'outcome'> {
  const { sentence, ...verdict } = verdictOn(card, signalName);
  const notes = [
    card.warning,
    isGarbled && GARBLED,
    card.exitCode && NPX_REFUSAL.test(text) && NPX_HINT,
    card.blocked &&
      `${card.blocked} If the task needs that, run it again with network or outsideSandbox, which asks the user.`,
  ];
  const lines = [sentence, text || '(no output)', ...notes.filter(Boolean).map((note) => `[${note}]`)];
  return { ...verdict, content: lines.join('\n') };
}

function verdictOn(
  { exitCode, endedBy, timeoutSeconds, blocked }: CommandCardData,
  signalName = 'a signal',
): Pick<ToolOutput, 'summary' | 'outcome'> & { sentence: string } {
  if (endedBy === 'stop') {
    const sentence = 'The user stopped the command. It may have done part of its work. Output so far:';
    return { sentence, summary: 'Stopped', outcome: 'cancelled' };
  }
  if (endedBy === 'deadline') {
    const sentence = `The command was ended after ${timeoutSeconds} s. If it needs longer, raise timeoutSeconds; a server belongs in the background. Output so far:`;
    return { sentence, summary: 'Timed out', outcome: 'failed' };
  }
  if (endedBy) return { sentence: `Ended by ${signalName}.`, summary: `Ended by ${signalName}`, outcome: 'failed' };
  const sentence = `Exit code ${exitCode}.`;
  if (exitCode === 0) return { sentence };
  return { sentence, summary: `Exit code ${exitCode}${blocked ? ', blocked' : ''}`, outcome: 'failed' };
}
