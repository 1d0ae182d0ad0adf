import { isBuiltin } from 'node:module';

/** @typedef {{ from: string, to: string, typeOnly: boolean }} Import Paths start at the repository's root. */

const inside = (path, ...folders) => folders.some((folder) => `${path}/`.startsWith(`${folder}/`));
const isTestCode = (path) => /\.test(\.|$)|\/testing(\/|$)/.test(path) || inside(path, 'e2e', 'scripts');
const isNodeOnly = (path) => inside(path, 'extension/node') || /\.node(\.ts)?$/.test(path);
const isHostBound = (path) => /\.(vscode|node)\.ts$/.test(path);
const featureOf = (path) => /^(?:extension|ui)\/features\/([^/]+)/.exec(path)?.[1];

/** @type {Record<string, (link: Import) => boolean>} What each rule forbids. */
const fileRules = {
  'Source never imports tests, test helpers or scripts.': ({ to }) => isTestCode(to),
  'shared imports neither side.': ({ from, to }) => inside(from, 'shared') && inside(to, 'extension', 'ui'),
  'ui and extension never import each other.': ({ from, to }) =>
    (inside(from, 'ui') && inside(to, 'extension')) || (inside(from, 'extension') && inside(to, 'ui')),
  'core imports only core and shared. Declare a port instead.': ({ from, to }) =>
    inside(from, 'extension/core') && !inside(to, 'extension/core', 'shared'),
  'A feature never imports another feature.': ({ from, to }) =>
    Boolean(featureOf(from) && featureOf(to)) && featureOf(from) !== featureOf(to),
  'Only extension/node and *.node.ts files import Node-only files.': ({ from, to }) =>
    isNodeOnly(to) && !isNodeOnly(from),
};

/** @type {Record<string, (link: Import) => boolean>} */
const packageRules = {
  'shared, ui and core run without vscode and Node.': ({ from, to }) =>
    inside(from, 'shared', 'ui', 'extension/core') && (to === 'vscode' || isBuiltin(to)),
  'Only extension/node and *.node.ts files import Node modules.': ({ from, to }) => isBuiltin(to) && !isNodeOnly(from),
  'In a feature, only *.vscode.ts and *.node.ts files import vscode.': ({ from, to }) =>
    to === 'vscode' && Boolean(featureOf(from)) && !isHostBound(from),
  'ui imports only types from zod, which keeps it out of the bundle.': ({ from, to, typeOnly }) =>
    inside(from, 'ui') && inside(to, 'zod') && !typeOnly,
};

/**
 * @param {Import} link
 * @param {'file' | 'package'} kind
 * @returns {string | undefined} The first rule that the import breaks.
 */
export function findBrokenRule(link, kind) {
  if (!inside(link.from, 'shared', 'extension', 'ui') || isTestCode(link.from)) return undefined;
  return Object.entries(kind === 'file' ? fileRules : packageRules).find(([, forbids]) => forbids(link))?.[0];
}
