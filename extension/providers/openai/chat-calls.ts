import type { CallPiece, ModelCall } from '../../core/model';
import { isObject, parseJson } from '../../core/json';
import type { CallDelta } from './chat-chunk';

interface Draft extends ModelCall {
  position: number;
  /** The call that had this place in the stream before, of which this may be only an echo. */
  follows?: Draft;
}

/** Puts streamed tool calls together. Neither `index` nor `id` can be trusted to tell one from the next. */
export class CallAssembler {
  private readonly drafts: Draft[] = [];
  private readonly byIndex = new Map<number, Draft>();

  add(delta: CallDelta): CallPiece {
    const id = delta.id ?? '';
    const name = delta.function?.name ?? '';
    let draft = this.find(delta);
    if (!draft || startsAnother(draft, id, name)) {
      draft = { id, name, arguments: '', position: this.drafts.length, follows: draft };
      this.drafts.push(draft);
    }
    if (typeof delta.index === 'number') this.byIndex.set(delta.index, draft);
    draft.id ||= id;
    if (name !== draft.name) draft.name += name;
    const given = delta.function?.arguments ?? '';
    const piece = typeof given === 'string' ? given : JSON.stringify(given);
    draft.arguments = extend(draft.arguments, piece);
    if (delta.extra_content) draft.replay = JSON.stringify(delta.extra_content);
    if (draft.follows && isEcho(draft)) draft.follows.replay ??= draft.replay;
    return { type: 'call-piece', call: draft.position, name: draft.name, piece };
  }

  calls(): ModelCall[] {
    return this.drafts
      .filter((draft) => (draft.name || draft.arguments) && !isEcho(draft))
      .map(({ id, name, arguments: json, replay }) => ({ id, name, arguments: json.trim() || '{}', replay }));
  }

  /** Whether the stream could have ended here. */
  allWhole(): boolean {
    return this.drafts.every((draft) => isWhole(draft.arguments) || isEcho(draft));
  }

  private find({ index, id, function: called }: CallDelta): Draft | undefined {
    const last = this.drafts.at(-1);
    if (typeof index !== 'number') return (id && this.drafts.findLast((draft) => draft.id === id)) || last;
    return this.byIndex.get(index) ?? (id || called?.name ? undefined : last);
  }
}

function startsAnother(draft: Draft, id: string, name: string): boolean {
  if (!name || !draft.name) return false;
  return isWhole(draft.arguments) || (id !== '' && id !== draft.id && name !== draft.name);
}

function isEcho({ id, name, arguments: json, follows }: Draft): boolean {
  if (!follows || name !== follows.name || (id && id !== follows.id)) return false;
  return !json.trim() || sameObject(json, follows.arguments);
}

function extend(json: string, piece: string): string {
  // Some servers open with an empty object, and some close by repeating the whole.
  if (piece.startsWith('{') && (json === '{}' || sameObject(piece, json))) return piece;
  return json + piece;
}

function isWhole(json: string): boolean {
  return json.trimEnd().endsWith('}') && isObject(parseJson(json));
}

function sameObject(one: string, other: string): boolean {
  return isWhole(one) && isWhole(other) && JSON.stringify(parseJson(one)) === JSON.stringify(parseJson(other));
}
