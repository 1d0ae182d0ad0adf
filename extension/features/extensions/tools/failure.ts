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
  /** All else that it reported, in the place where it did. */
  other?: object;
}

const MOST_BYTES = 128 * 1024;
const MOST_LEVELS = 16;
const MOST_VALUES = 8192;

/** The failure that a text reports as `{"ok": false, "error": {"message": …}}`, if it does. */
export function failureIn(text: string): ToolFailure | undefined {
  const { ok, error, effects, artifacts, ...others } = objectIn(text);
  if (ok !== false || !isObject(error) || typeof error.message !== 'string') return undefined;
  const { code, message, recoverable, details, ...othersOfError } = error;
  const other = { ...others, ...(Object.keys(othersOfError).length > 0 && { error: othersOfError }) };
  const detailsOmitted = details === undefined ? undefined : problemWith(details);
  return {
    code: typeof code === 'string' || typeof code === 'number' ? code : undefined,
    recoverable: typeof recoverable === 'boolean' ? recoverable : undefined,
    effects,
    message,
    artifacts,
    ...(detailsOmitted ? { detailsOmitted } : { details: details as object | undefined }),
    ...(Object.keys(other).length > 0 && { other }),
  };
}

/** Of an `Error`, VS Code passes on only the name and the message. Any other thrown value arrives as JSON. */
export function thrownFailure(thrown: unknown): ToolFailure {
  if (!(thrown instanceof Error)) {
    const message = typeof thrown === 'string' ? thrown : (JSON.stringify(thrown) ?? 'The tool gave no cause.');
    return failureIn(message) ?? { message };
  }
  const { name, message } = thrown;
  return failureIn(message) ?? { code: name === 'Error' ? undefined : name, message };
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
