import { messageOf } from '../../../../shared/errors';
import { isObject, objectIn } from '../../../core/json';
import { encodeText } from '../../../core/log/storage';

/** In the order in which it is written, so that the start of a large one still says what happened. */
export interface ToolFailure {
  code?: string | number;
  recoverable?: boolean;
  effects?: unknown;
  message: string;
  artifacts?: unknown;
  details?: object;
  /** Why there are no details, though the tool gave some. */
  detailsOmitted?: string;
}

const MOST_BYTES = 128 * 1024;
const MOST_LEVELS = 16;
const MOST_VALUES = 8192;

/** The failure that a text reports as `{"ok": false, "error": {"message": …}}`, if it does. */
export function failureIn(text: string): ToolFailure | undefined {
  const { ok, error, effects, artifacts } = objectIn(text);
  if (ok !== false || !isObject(error) || typeof error.message !== 'string') return undefined;
  const { message, recoverable, details } = error;
  const detailsOmitted = details === undefined ? undefined : problemWith(details);
  return {
    code: codeOf(error),
    recoverable: typeof recoverable === 'boolean' ? recoverable : undefined,
    effects,
    message,
    artifacts,
    ...(detailsOmitted ? { detailsOmitted } : { details: details as object | undefined }),
  };
}

/** VS Code keeps only an error's name, message and code, so the message is where a whole failure can travel. */
export function thrownFailure(error: unknown): ToolFailure {
  const message = messageOf(error);
  const reported = failureIn(message);
  return {
    code: undefined,
    ...(reported ?? { message }),
    ...(reported?.code === undefined && { code: codeOf(error) }),
  };
}

function codeOf(error: unknown): ToolFailure['code'] {
  const code = isObject(error) ? error.code : undefined;
  return typeof code === 'string' || typeof code === 'number' ? code : undefined;
}

/** Goes level by level, so that no nesting can overflow the stack. */
function problemWith(details: unknown): string | undefined {
  if (!isObject(details)) return 'They are not a JSON object.';
  let count = 1;
  let level: object[] = [details];
  for (let depth = 1; level.length > 0; depth++) {
    if (depth > MOST_LEVELS) return `They are nested more than ${MOST_LEVELS} levels deep.`;
    const members = level.flatMap((each): unknown[] => Object.values(each));
    if ((count += members.length) > MOST_VALUES) return `They hold more than ${MOST_VALUES} values.`;
    level = members.filter((member) => typeof member === 'object' && member !== null);
  }
  return encodeText(JSON.stringify(details)).length > MOST_BYTES ? 'They are larger than 128 KiB.' : undefined;
}
