import type { CallPiece } from '../model';
import { wireName } from '../wire-name';
import { ArgumentScanner } from './argument-scanner';
import { findTool } from './tool-arguments';
import type { Turn } from './turn';

/** Shorter arguments are whole before anyone could read them. */
const SHORTEST_PREVIEWED = 600;

interface Draft {
  scanner: ArgumentScanner;
  length: number;
  isEdit?: boolean;
}

/** Shows the calls of one reply while the model writes them, and the text of long edits. None of it is logged, and no file is touched. */
export class EditPreviews {
  private readonly drafts = new Map<number, Draft>();

  constructor(private readonly turn: Pick<Turn, 'capabilities' | 'setActivity'>) {}

  async add({ call, name, piece }: CallPiece): Promise<void> {
    const draft = this.drafts.get(call) ?? { scanner: new ArgumentScanner(), length: 0 };
    if (!this.drafts.has(call)) this.turn.setActivity({ kind: 'calling', name: wireName(name) });
    this.drafts.set(call, draft);
    draft.scanner.push(piece);
    draft.length += piece.length;
    if (draft.length < SHORTEST_PREVIEWED) return;
    draft.isEdit ??= findTool((await this.turn.capabilities()).tools, name)?.effect === 'write';
    const preview = draft.isEdit && draft.scanner.preview;
    if (preview) this.turn.setActivity({ kind: 'writing', ...preview });
  }
}
