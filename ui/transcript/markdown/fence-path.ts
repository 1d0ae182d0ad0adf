const ATTRIBUTE = /(?:^|[\s{,])(?:title|file|filename|path)=(?:"([^"]+)"|'([^']+)'|([^\s,}]+))/;
const FILE_NAME = /^[^\s"'={}]*(?:\/[\w.-]+|\.[a-z]\w*)$/i;

/** The file that a fence names: `ts:src/a.ts`, `ts title="src/a.ts"`, `ts src/a.ts` or `src/a.ts`. */
export function pathInFence(language: string, meta: string): string | undefined {
  const attribute = ATTRIBUTE.exec(meta)?.slice(1).find(Boolean);
  // A title may be any caption.
  if (attribute && FILE_NAME.test(attribute.replaceAll(' ', ''))) return attribute;
  const [, afterColon] = /^[a-z][\w+#-]*:(.+?)(?::\d+(?:-\d+)?)?$/i.exec(language) ?? [];
  return afterColon ?? [meta, language.includes('/') ? language : ''].find((word) => FILE_NAME.test(word));
}
