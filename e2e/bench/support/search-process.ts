// Measures the index or the portable search in a process that does nothing else: `index|portable FOLDER QUERY`.
import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { ToolContext } from '../../../extension/core/tool';
import type { Workspace } from '../../../extension/core/workspace/workspace';
import { findForUser } from '../../../extension/features/search/requests';
import { WorkspaceIndex } from '../../../extension/features/search/workspace-index';
import { searchText } from '../../../extension/features/workspace/search-text';
import { localFiles } from '../../../extension/node/local-files';

const [part, root = '', query = ''] = process.argv.slice(2);
const folders = [{ name: 'tree', uri: pathToFileURL(root).href }];
const reading: Partial<Workspace> = {
  folders: () => folders,
  isTrusted: () => true,
  join: (uri, segments) => pathToFileURL(join(fileURLToPath(uri), ...segments)).href,
  stat: (uri) => localFiles.stat(fileURLToPath(uri)),
  list: (uri) => localFiles.list(fileURLToPath(uri)),
  read: (uri) => localFiles.read(fileURLToPath(uri)),
  realUri: async (uri) => pathToFileURL(await realpath(new URL(uri))).href,
  decode: async (_, bytes) => (bytes.includes(0) ? undefined : new TextDecoder().decode(bytes)),
  buffer: () => undefined,
  unsavedUris: () => [],
};
const workspace = reading as Workspace;

async function timed(work: () => Promise<unknown>) {
  const [startedAt, before] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  return { ms: performance.now() - startedAt, cpuMs: (user + system) / 1000, result };
}

async function measureIndex() {
  const limits = () => ({ maxFiles: 50_000, maxFileBytes: 262_144, maxTotalBytes: 400_000_000 });
  const index = new WorkspaceIndex({ workspace, limits, excludeSettings: () => [], onStatus() {} });
  const build = await timed(() => index.rebuild());
  const lookUp = await timed(async () => (await findForUser(index, undefined, query)).files.length);
  return { build, lookUp };
}

function measurePortable() {
  const context = { signal: new AbortController().signal } as ToolContext;
  return timed(async () => (await (await searchText(workspace).prepare({ query }, context)).run(context)).content);
}

void (part === 'index' ? measureIndex() : measurePortable()).then((figures) => console.log(JSON.stringify(figures)));
