import type { Review } from '../../../shared/permissions';
import type { PreparedCall, ToolContext, ToolOutput } from '../tool';
import { Pace } from '../workspace/pace';
import { MAX_READ_BYTES, readTextFile } from '../workspace/text-file';
import type { Edits } from './edits';
import { planChanges, type FileChange } from './file-change';
import { withoutHunks } from './hunks';
import { keepLineEndings } from './line-endings';
import { describeChange, storeProposal, type ProposedFile } from './proposal';

/** Recorded in place of a version when the model has changed a file without knowing all that is in it. */
const UNSEEN = 'unseen';

type Tense = 'present' | 'past';

const VERBS: Record<ProposedFile['action'], Record<Tense, string>> = {
  create: { present: 'Create', past: 'Created' },
  edit: { present: 'Edit', past: 'Edited' },
  delete: { present: 'Delete', past: 'Deleted' },
  move: { present: 'Move', past: 'Moved' },
  'create-folder': { present: 'Create folder', past: 'Created folder' },
};

interface Item {
  change: FileChange;
  shown: ProposedFile;
  /** For the model, where the text is not the one that it proposed. */
  deviation?: string;
}

/** The call that shows these changes to the user, and applies as one transaction those that they take. */
export async function proposeChanges(edits: Edits, changes: FileChange[], context: ToolContext): Promise<PreparedCall> {
  const pace = new Pace(context.signal);
  const items: Item[] = [];
  for (const change of changes) {
    if (change.action === 'write' && change.before?.text === change.text) {
      throw new Error(`${change.file.path} already has this text, so there is nothing to change.`);
    }
    if (pace.isDue()) await pace.rest();
    items.push({ change, shown: await describeChange(edits.workspace, change) });
  }
  return offer(edits, items, context);
}

async function offer(edits: Edits, items: Item[], { blobs }: ToolContext): Promise<PreparedCall> {
  // Nobody should be asked to approve what cannot be written.
  await planChanges(edits.workspace, changesOf(items));
  const card = await storeProposal(
    items.map(({ shown }) => shown),
    blobs,
  );
  return {
    title: titleOf(items),
    card,

    async amend(position, text, context) {
      const item = items[position];
      if (item?.change.action !== 'write' || !item.shown.isAdjustable)
        throw new Error('This part cannot be changed by hand.');
      // An editor gives every line the same ending.
      const amended = await withText(
        edits,
        item,
        keepLineEndings(item.change.text, text),
        'The user rewrote your proposal.',
      );
      return offer(edits, items.with(position, amended), context);
    },

    async run(context, review) {
      if (review && review.proposal !== card.data.proposal) {
        throw new Error('The proposal changed while it was being reviewed, so nothing was applied.');
      }
      const taken = await Promise.all(items.map((item, position) => takenPart(edits, item, position, review)));
      const rejected = items.filter((_, position) => !taken[position]);
      return apply(
        edits,
        taken.filter((item) => item !== undefined),
        rejected,
        context,
      );
    },
  };
}

async function takenPart(edits: Edits, item: Item, position: number, review?: Review): Promise<Item | undefined> {
  const { before = '', after = '', hunks, isAdjustable } = item.shown;
  const changesNothing = item.change.action === 'write' && item.change.before?.text === item.change.text;
  const positions = new Set(review?.rejectedHunks.filter(({ file }) => file === position).map(({ hunk }) => hunk));
  const rejected = hunks.filter((_, hunk) => positions.has(hunk));
  if (review?.rejectedFiles.includes(position) || changesNothing) return undefined;
  if (rejected.length === 0) return item;
  if (rejected.length === hunks.length || !isAdjustable) return undefined;
  const places = rejected.map(({ oldStart }) => oldStart).join(', ');
  return withText(
    edits,
    item,
    withoutHunks(before, after, rejected),
    `The user rejected the parts from old line ${places}.`,
  );
}

async function withText({ workspace }: Edits, item: Item, text: string, deviation: string): Promise<Item> {
  const change = { ...item.change, text };
  return { change, shown: await describeChange(workspace, change), deviation };
}

async function apply(edits: Edits, items: Item[], rejected: Item[], context: ToolContext): Promise<ToolOutput> {
  const { chatId, row, signal, blobs } = context;
  if (items.length === 0) throw new Error('The user took no part of this proposal, so nothing was changed.');
  const files = items.map(({ change }) => change.file);
  // An observer only adds a remark, so its failure must neither stop an edit nor hide one.
  const watching = await Promise.all(
    [...edits.observers].map((observe) => observe(files, context).catch(() => undefined)),
  );
  const label = { chatId, row, title: titleOf(items) };
  const { id } = await edits.apply(label, () => planChanges(edits.workspace, changesOf(items)), signal);

  const results = await Promise.all(items.map((item) => resultOf(edits, item, context)));
  const remarks = await Promise.all(watching.map(async (remark) => remark?.().catch(() => undefined)));
  const refusals = rejected.map(
    ({ shown }) => `The user rejected this, so it was not done: ${phrase(shown, 'present')}.`,
  );
  const isAsProposed = rejected.length === 0 && results.every(({ deviation }) => !deviation);
  return {
    changeId: id,
    content: [...results.map(({ sentence }) => sentence), ...refusals, ...remarks].filter(Boolean).join('\n'),
    summary: rejected.length > 0 ? `${items.length} of ${items.length + rejected.length} applied` : undefined,
    versions: Object.fromEntries(results.map(({ change, version }) => [change.file.uri, version ?? UNSEEN])),
    card: isAsProposed
      ? undefined
      : await storeProposal(
          results.map(({ shown }) => shown),
          blobs,
        ).catch(() => undefined),
  };
}

async function resultOf(
  edits: Edits,
  planned: Item,
  context: ToolContext,
): Promise<Item & { sentence: string; version?: string }> {
  const { change } = planned;
  if (change.action !== 'write') return { ...planned, sentence: `${phrase(planned.shown, 'past')}.` };

  const saved = await readTextFile(edits.workspace, change.file, MAX_READ_BYTES).catch(() => undefined);
  const isAltered = saved !== undefined && saved.text !== change.text.replace(/^\uFEFF/, '');
  const item = isAltered
    ? await withText(edits, planned, saved.text, 'Saving changed it further, probably by formatting.')
    : planned;
  const done = `${phrase(item.shown, 'past')} (+${item.shown.added} -${item.shown.removed}).`;
  if (item.deviation) return { ...item, sentence: `${done} ${item.deviation} Read it before you edit it again.` };
  const version =
    !change.before || context.seenVersion(change.file.uri) === change.before.version ? saved?.version : undefined;
  return { ...item, version, sentence: version ? `${done} Version ${version}.` : done };
}

function changesOf(items: Item[]): FileChange[] {
  return items.map(({ change }) => change);
}

function titleOf([first, ...more]: Item[]): string {
  return first && more.length === 0 ? phrase(first.shown, 'present') : `Change ${more.length + 1} files`;
}

function phrase({ action, path, from }: ProposedFile, tense: Tense): string {
  return `${VERBS[action][tense]} ${from ? `${from} to ${path}` : path}`;
}
