export type Syntax = 'posix' | 'cmd';

interface Grammar {
  /** Redirections that touch no file. */
  harmless: RegExp;
  separator: RegExp;
  /** One that no expansion applies to. */
  word: RegExp;
  unquote(word: string): string;
  /** First words that are more than a program's name: they assign, evaluate, or change what later parts do. */
  special: RegExp;
}

const GRAMMARS: Record<Syntax, Grammar> = {
  posix: {
    harmless: /^(2>&1|[12]?> ?\/dev\/null)(?=$|[ \t\n;|]|&&)/,
    separator: /^(&&|\|\||[;|\n])/,
    word: /^([\p{L}\p{N}_@%+=:,./^-]|(?<=[\p{L}\p{N}@^])~|'[^']*'|"[^"$`\\]*")+(?=$|[ \t\n;|&])/u,
    unquote: (word) => word.replace(/'([^']*)'|"([^"]*)"/g, '$1$2'),
    special: new RegExp(
      '[=%]|^(|[.:[]|alias|bind|builtin|case|cd|command|compgen|complete|coproc|declare|do|done|elif|else|enable|esac|eval|exec|' +
        'export|fc|fi|for|function|getopts|hash|history|if|jobs|let|local|mapfile|popd|printf|pushd|read|readarray|readonly|' +
        'select|set|shopt|source|test|then|time|trap|typeset|ulimit|umask|unalias|unset|until|wait|while)$',
    ),
  },
  cmd: {
    harmless: /^(2>&1|[12]?> ?nul)(?=$|[ \t|&])/i,
    separator: /^(&&|\|\||[&|])/,
    // A batch file such as gradlew.bat parses its arguments again, so quotes do not make an operator harmless.
    word: /^([\p{L}\p{N}_@+=:,./~-]|\\(?!")|"[^"%!^&|<>()\r\n]*(?<!\\)")+(?=$|[ \t|&])/u,
    unquote: (word) => word.replaceAll('"', ''),
    special:
      /[=,@]|^:|^\w:$|^$|^(assoc|call|cd|chdir|for|ftype|goto|if|path|popd|pushd|rem|set|setlocal|start)([./\\:+]|$)/i,
  },
};

export interface Part {
  words: string[];
  /** It reads what the part before it prints. */
  isPiped: boolean;
}

/** The words of each part. */
export function splitCommand(command: string, syntax: Syntax): string[][] | undefined {
  return partsOf(command, syntax)?.map(({ words }) => words);
}

/**
 * Each program that a command line runs. Undefined unless all of it is understood: variables,
 * substitutions, globs, redirections to files, background jobs and the shell's own keywords are not.
 */
export function partsOf(command: string, syntax: Syntax): Part[] | undefined {
  const { harmless, separator, word, unquote, special } = GRAMMARS[syntax];
  const parts: Part[] = [{ words: [], isPiped: false }];
  let rest = command;
  const take = (pattern: RegExp) => {
    const [found] = pattern.exec(rest) ?? [];
    rest = rest.slice(found?.length);
    return found;
  };
  while (rest) {
    if (take(/^[ \t]+/) || take(harmless)) continue;
    const joint = take(separator);
    if (joint) {
      parts.push({ words: [], isPiped: joint === '|' });
      continue;
    }
    const found = take(word);
    if (!found) return undefined;
    parts.at(-1)!.words.push(unquote(found));
  }
  return parts.some(({ words: [program = ''] }) => special.test(program)) ? undefined : parts;
}
