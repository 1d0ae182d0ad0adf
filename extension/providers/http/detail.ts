import { oneLine } from '../../core/text';
import type { Connection } from '../provider';

const maxLength = 600;
const entities: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', '#39': "'", nbsp: ' ' };

/** A server's words, fit to show: short, plain, and free of secrets and stack traces. */
export function detailOf(text: string, connection: Connection): string | undefined {
  const plain = /^\s*</.test(text) ? textOfPage(text) : text;
  const withoutStack = plain.replace(/^[ \t]+(at .*:\d+\)?|File ".*", line \d+.*(\n {4}.*)?)$/gm, '');
  return oneLine(scrub(withoutStack, connection), maxLength) || undefined;
}

function textOfPage(html: string): string {
  return html
    .replace(/<(script|style)\b[^]*?(<\/\1>|$)/gi, ' ')
    .replace(/<br\s*\/?>/gi, '\n')
    .replace(/<[^<>]*>/g, ' ')
    .replace(/&(#?\w+);/g, (entity, name: string) => entities[name] ?? entity);
}

function scrub(text: string, { key, headers }: Connection): string {
  const secrets = [key ?? '', ...Object.values(headers)]
    .flatMap((value) => [value.trim(), value.trim().replace(/^(Bearer|Basic|Token)\s+/i, '')])
    .flatMap((value) => [value, encodeURIComponent(value.toWellFormed()), JSON.stringify(value).slice(1, -1)])
    .filter(Boolean)
    .toSorted((a, b) => b.length - a.length);
  return secrets.length > 0 ? text.replace(new RegExp(secrets.map(patternFor).join('|'), 'g'), '[hidden]') : text;
}

/** A short value, such as "1", is hidden only where it stands alone. */
function patternFor(secret: string): string {
  const literal = secret.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return secret.length < 8 ? `(?<!\\w)${literal}(?!\\w)` : literal;
}
