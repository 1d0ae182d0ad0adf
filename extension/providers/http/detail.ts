import { redact } from '../../core/redact';
import { oneLine } from '../../core/text';
import type { Connection } from '../provider';

const maxLength = 600;
const entities: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', '#39': "'", nbsp: ' ' };

/** A server's words, fit to show: short, plain, and free of secrets and stack traces. */
export function detailOf(text: string, { key = '', headers }: Connection): string | undefined {
  const plain = /^\s*</.test(text) ? textOfPage(text) : text;
  const withoutStack = plain.replace(/^[ \t]+(at .*:\d+\)?|File ".*", line \d+.*(\n {4}.*)?)$/gm, '');
  return oneLine(redact(withoutStack, [key, ...Object.values(headers)]), maxLength) || undefined;
}

function textOfPage(html: string): string {
  return html
    .replace(/<(script|style)\b[^]*?(<\/\1>|$)/gi, ' ')
    .replace(/<br\s*\/?>/gi, '\n')
    .replace(/<[^<>]*>/g, ' ')
    .replace(/&(#?\w+);/g, (entity, name: string) => entities[name] ?? entity);
}
