const NAME = /^(@[a-z\d][\w.-]*\/[\w][\w.-]*|[a-z\d][\w.-]*)$/i;
/** A version, a simple range or a tag. */
const VERSION = /^[\^~]?[a-z\d][a-z\d.+-]*$/i;
/** Package managers read such a name or version as a file, and older npm does so whatever stands between `tar` and `gz`. */
const ARCHIVE = /\.(tgz|tar|tar.gz)(@|$)/i;
const MAX_CHARACTERS = 214;

const REFUSALS: [RegExp, string][] = [
  [/^-/, 'is a flag'],
  [/@npm:/, 'is an alias'],
  [/^([./\\~]|[a-z]:[/\\])|(^|@)(file|link|portal|workspace):|@[./]/i, 'is a path'],
  [/(^|@)(git|github|gitlab|bitbucket|gist)[+:@]|^[\w.-]+\/[\w.-]+(#|$)/i, 'is a Git source'],
  [/:\/\//, 'is a URL'],
  [ARCHIVE, 'is an archive'],
];

/** A registry name with an optional version, as one word for any shell. Throws for everything else. */
export function shellWordOf(spec: string): string {
  const at = spec.indexOf('@', 1);
  const [name, version] = at < 0 ? [spec] : [spec.slice(0, at), spec.slice(at + 1)];
  const isPlain = NAME.test(name) && (version === undefined || VERSION.test(version));
  if (isPlain && !ARCHIVE.test(spec) && spec.length <= MAX_CHARACTERS) {
    // cmd.exe would drop a bare caret.
    return /[\^~]/.test(spec) ? `"${spec}"` : spec;
  }
  const fault = REFUSALS.find(([pattern]) => pattern.test(spec))?.[1] ?? 'is not a package name';
  const shown = JSON.stringify(spec.slice(0, MAX_CHARACTERS));
  throw new Error(
    `${shown} ${fault}, so nothing was installed. Give registry names only, such as zod, zod@4.1.0, zod@^4 or zod@latest.`,
  );
}
