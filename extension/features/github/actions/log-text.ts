import { visibleLine } from '../../../core/readable-text';
import { HIDDEN, hideTokens, redact } from '../../../core/redact';
import { Pace } from '../../../core/workspace/pace';

const TIMESTAMP = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{1,9})?Z(?: |$)/;
const ADDRESS = /https?:\/\/\S+/g;
const KEY_START = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY/;
const KEY_END = '-----END ';
const KEY_BODY = /^\s*[\w+/=]+\s*$/;

/** A log's lines without colours and credentials, each still with its timestamp. None is added or dropped. */
export async function readableLines(log: string, signal: AbortSignal): Promise<string[]> {
  const pace = new Pace(signal);
  const lines: string[] = [];
  let isInKey = false;
  for (let start = 0; start < log.length;) {
    if (pace.isDue()) await pace.rest();
    const end = log.indexOf('\n', start) + 1 || log.length;
    // A log is joined from pieces, and each can start with a byte order mark.
    const line = log.slice(start, end).replace(/^\uFEFF|\r?\n$/g, '');
    const timestamp = timestampOf(line);
    const text = visibleLine(line.slice(timestamp.length));
    const isKeyBody: boolean = isInKey && KEY_BODY.test(text);
    isInKey = isKeyBody || (KEY_START.test(text) && !text.includes(KEY_END));
    lines.push(timestamp + (isKeyBody ? HIDDEN : hideCredentials(text)));
    start = end;
  }
  return lines;
}

function hideCredentials(text: string): string {
  return hideTokens(text).replace(ADDRESS, (address) => redact(address));
}

export function withoutTimestamp(line: string): string {
  return line.slice(timestampOf(line).length);
}

export function isErrorLine(line: string): boolean {
  return withoutTimestamp(line).startsWith('##[error]');
}

/** The index of the first error since `since`, for an earlier step may go on after one; or else of the first at all. */
export function firstError(lines: string[], since: string | null | undefined): number {
  const start = Date.parse(since ?? '');
  const index = lines.findIndex((line) => isErrorLine(line) && Date.parse(timestampOf(line).trim()) >= start);
  return index >= 0 ? index : lines.findIndex(isErrorLine);
}

function timestampOf(line: string): string {
  return TIMESTAMP.exec(line)?.[0] ?? '';
}
