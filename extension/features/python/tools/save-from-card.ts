import type { Params } from '../../../../shared/contract';
import type { SaveOutcome } from '../../../../shared/python';
import type { Chats } from '../../../core/chat/chats';
import type { Edits } from '../../../core/edits/edits';
import { AlreadyExists, prepareSave } from '../operations/save';

/** The user has named the path, which is all the approval that it needs. The change is one of the chat's. */
export async function saveFromCard(
  { edits, chats }: { edits: Edits; chats: Pick<Chats, 'logOf'> },
  { chatId, blob, path, overwrite }: Params<'python/saveArtifact'>,
): Promise<SaveOutcome> {
  const { blobs, state } = await chats.logOf(chatId);
  const saving = { files: [{ path, bytes: await blobs.get(blob) }], overwrite, place: { chatId, row: state.rowCount } };
  try {
    const { saved } = await (await prepareSave(edits, saving, { caution() {} })).run();
    return { status: 'saved', path: saved[0]!.path };
  } catch (error) {
    if (error instanceof AlreadyExists) return { status: 'exists', path: error.paths[0]! };
    throw error;
  }
}
