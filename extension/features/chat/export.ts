import { artifactIn } from '../../../shared/artifacts';
import type { Attachment } from '../../../shared/attachments';
import { toBase64 } from '../../../shared/base64';
import type { QuestionsCardData } from '../../../shared/questions';
import { isWithin, type Row } from '../../../shared/rows';
import type { Todo, TodosCardData } from '../../../shared/todos';
import { readArtifact } from '../../core/artifact';
import { LARGEST_PAGE, readRows, readToolDetails } from '../../core/chat/read-rows';
import type { ChatLog } from '../../core/log/chat-log';
import { replacedRows } from '../../core/log/log-state';
import { inertMarkdown } from '../../core/inert-markdown';
import { splitLines } from '../../core/workspace/lines';

const endings = { streaming: 'Still being written', stopped: 'Stopped', 'cut-off': 'Cut off', failed: 'Interrupted' };
const branches = {
  edited: 'A message was edited',
  regenerated: 'A reply was regenerated',
  rewound: 'Rewound',
  restored: 'Restored',
};

/** The whole chat as Markdown, with every message at full length. */
export async function exportTranscript(log: ChatLog): Promise<string> {
  const { title, rowCount } = log.state;
  const replaced = replacedRows(log.state);
  const parts = [`# ${literal(title)}`];
  for (let start = 0; start < rowCount; start += LARGEST_PAGE) {
    const rows = await readRows(log, start, Math.min(start + LARGEST_PAGE, rowCount));
    for (const [offset, row] of rows.entries()) {
      parts.push(describe(row, isWithin(replaced, start + offset) ? ' (replaced)' : ''));
      const body = await bodyOf(log, start + offset, row);
      if (body) parts.push(body);
    }
  }
  return `${parts.join('\n\n')}\n`;
}

/** What a card says to the user, beyond its one line. */
async function bodyOf(log: ChatLog, index: number, row: Row): Promise<string | undefined> {
  if (row.kind === 'user')
    return paragraphs(...(await Promise.all(row.attachments.map((each) => contentOf(log, each)))));
  if (row.kind !== 'tool') return undefined;
  const artifact = artifactIn(row);
  if (artifact) return inertMarkdown(await readArtifact(log.blobs, artifact).catch(() => artifact.markdown));
  const result = async () => inertMarkdown((await readToolDetails(log, index)).result ?? '');
  switch (row.card?.kind) {
    case 'questions': {
      const { questions, answers } = row.card.data as QuestionsCardData;
      return answers ? result() : paragraphs(...questions.map(({ question }) => `Q: ${literal(question)}`));
    }
    case 'todos':
      return (row.card.data as TodosCardData).todos.map(describeTodo).join('\n');
    case 'subagent':
      return row.state === 'completed' ? result() : undefined;
    default:
      return undefined;
  }
}

/** Files are named only. What exists nowhere but in the chat is written out, an image as a `data:` URL. */
async function contentOf({ blobs }: ChatLog, attachment: Attachment): Promise<string | false> {
  const name = literal(attachment.path).replaceAll(']', '\\]');
  try {
    if (attachment.kind === 'image') {
      const { blob, mediaType } = attachment.image;
      return `![${name}](data:${mediaType};base64,${toBase64(await blobs.get(blob))})`;
    }
    if (!('blob' in attachment)) return false;
    const text = new TextDecoder().decode(await blobs.get(attachment.blob));
    return paragraphs(
      `${name}:`,
      splitLines(text)
        .map((line) => `    ${line}`)
        .join('\n'),
    );
  } catch {
    return `_${name} is missing from the chat’s storage._`;
  }
}

function describeTodo({ title, status }: Todo): string {
  return `- [${status === 'done' ? 'x' : ' '}] ${literal(title)}${status === 'in_progress' ? ' (in progress)' : ''}`;
}

function describe(row: Row, mark: string): string {
  switch (row.kind) {
    case 'user': {
      const attached = row.attachments.map(({ path, lines }) => path + (lines ? `:${lines.start}-${lines.end}` : ''));
      return paragraphs(
        `## You${mark}`,
        inertMarkdown(row.text),
        attached.length > 0 && `Attached: ${literal(attached.join(', '))}`,
      );
    }
    case 'reply':
      return paragraphs(
        `## Outrigger${mark}`,
        row.reasoning && paragraphs('### Reasoning', inertMarkdown(row.reasoning), '### Answer'),
        inertMarkdown(row.answer),
        row.state !== 'complete' && `_${endings[row.state]}_`,
      );
    case 'tool':
      return `**Tool${mark}, ${row.state}:** ${literal([row.title, row.summary].filter(Boolean).join(' · '))}`;
    case 'notice':
      return `**Notice${mark}:** ${literal([row.notice.title, row.notice.detail].filter(Boolean).join(' '))}`;
    case 'checkpoint':
      return '_Earlier messages were summarized for the model._';
    case 'branch':
      return `---\n\n_${branches[row.reason]}._`;
  }
}

function paragraphs(...texts: (string | false)[]): string {
  return texts.filter(Boolean).join('\n\n');
}

function literal(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*<[]/g, '\\$&');
}
