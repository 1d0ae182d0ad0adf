import type { Project } from './project';

/** The scripts that one package manager or another runs during an install, in their order. */
const ON_INSTALL = [
  'pnpm:devPreinstall',
  'preinstall',
  'install',
  'postinstall',
  'prepublish',
  'preprepare',
  'prepare',
  'postprepare',
  'predependencies',
  'dependencies',
  'postdependencies',
];

/** For the model: each script, with the hooks that run around it. */
export function describeScripts({ manifests: [{ file, scripts }], manager }: Project): string {
  const isHook = (name: string) => /^(pre|post)/.test(name) && scripts.has(name.replace(/^(pre|post)/, ''));
  const linesOf = (name: string, indent: string, remark: string): string[] => {
    const command = scripts.get(name);
    if (command === undefined) return [];
    const note = remark || (ON_INSTALL.includes(name) ? ' (runs on install)' : '');
    return [
      `${indent}${onOneLine(name)}${note}: ${onOneLine(command)}`,
      ...linesOf(`pre${name}`, `${indent}  `, ' (hook, before)'),
      ...linesOf(`post${name}`, `${indent}  `, ' (hook, after)'),
    ];
  };
  const lines = [...scripts.keys()].filter((name) => !isHook(name)).flatMap((name) => linesOf(name, '', ''));
  const hooks = manager.isModernYarn ? ' This Yarn does not run the hooks of your own scripts.' : '';
  return [
    `Package manager: ${manager.name} (${manager.evidence}).${hooks}`,
    lines.length > 0 ? `Scripts in ${file.path}, for \`${manager.name} run NAME\`:` : `${file.path} has no scripts.`,
    ...lines,
  ].join('\n');
}

/** For the user, who is about to approve an install. Nothing in it is shortened. */
export function describeLifecycle({ manifests, hookFiles }: Project): string {
  const own = manifests.flatMap(({ file, scripts }) => {
    const lines = ON_INSTALL.flatMap((name) =>
      scripts.has(name) ? `  ${name}: ${onOneLine(scripts.get(name)!)}` : [],
    );
    return lines.length > 0
      ? [`Scripts in ${file.path} that may run:`, ...lines]
      : `${file.path} has no install scripts.`;
  });
  const foreign = manifests.flatMap(({ file, foreignSources }) => {
    const lines = foreignSources.map(([name, source]) => `  ${onOneLine(name)}: ${onOneLine(withoutLogin(source))}`);
    return lines.length > 0
      ? [`${file.path} takes these from elsewhere than their name in the registry:`, ...lines]
      : [];
  });
  return [
    ...own,
    ...foreign,
    ...(hookFiles.length > 0 ? [`These can also run code: ${hookFiles.join(', ')}.`] : []),
    'Dependencies and workspace packages can run install scripts of their own, which are not shown here.',
  ].join('\n');
}

function withoutLogin(source: string): string {
  return source.replace(/(?<=https?:\/\/)[^/]*@/, '');
}

/** A line break would let a script pass for several, or for a remark of ours. */
function onOneLine(text: string): string {
  return /[\r\n]/.test(text) ? JSON.stringify(text) : text;
}
