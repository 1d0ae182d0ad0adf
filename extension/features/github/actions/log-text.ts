import { visibleLine } from '../../../core/readable-text';
import { HIDDEN, hideTokens, redact } from '../../../core/redact';

const TIMESTAMP = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{1,9})?Z(?: |$)/;
const ADDRESS = /https?:\/\/\S+/g;
const KEY_START = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY/;
const KEY_END = '-----END ';
const KEY_BODY = /^\s*[\w+/=]+\s*$/;

/** A log's lines without colours and credentials, each still with its timestamp. None is added or dropped. */
export function readableLines(log: string): string[] {
  const lines = log.split(/\r?\n/);
  if (lines.at(-1) === '') lines.pop();
  let isInKey = false;
  return lines.map((raw) => {
    // A log is joined from pieces, and each can start with a byte order mark.
    const line = raw.replace(/^\uFEFF/, '');
    const timestamp = timestampOf(line);
    const text = visibleLine(line.slice(timestamp.length));
    const isKeyBody = isInKey && KEY_BODY.test(text);
    isInKey = isKeyBody || (KEY_START.test(text) && !text.includes(KEY_END));
    return timestamp + (isKeyBody ? HIDDEN : hideCredentials(text));
  });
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
