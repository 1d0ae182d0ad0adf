// An extension host in a process of its own: `ENTRY FOLDER SETTINGS`. Its side bar's page is the parent process.
import { openWindow, windowMembers } from '../eval/editor';

import { register } from 'node:module';
import { setTimeout as pause } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { getHeapCodeStatistics } from 'node:v8';
import type * as Main from '../../extension/main.node';
import { inert } from '../../extension/testing/inert';

/** `page` numbers the loads of the page, so that one never gets what was meant for the last. */
export type ToHost = { page: number; message: unknown } | 'close' | 'heap';
export type FromHost = { page: number; message: unknown } | { error: string } | { heap: Heap };

/** In bytes. `code` is the part that V8 has compiled, which grows as functions get hot. */
export interface Heap {
  used: number;
  code: number;
}

const [entry, folder, settings] = process.argv.slice(2) as [string, string, string];
const tell = (message: FromHost) => process.send!(message);
const report = (error: string) => tell({ error });

let sideBar: { resolveWebviewView(view: object): void };
Object.assign(windowMembers, {
  registerWebviewViewProvider: (_: string, provider: typeof sideBar) => ((sideBar = provider), inert()),
  createOutputChannel: () => inert({ error: report }),
  showErrorMessage: report,
  showWarningMessage: async () => {},
});
if (entry.endsWith('.ts')) register('../eval/resolve-node-files.mjs', pathToFileURL(__filename));
// They would be half of the heap.
process.setSourceMapsEnabled(false);
const main: typeof Main = require(entry);
main.activate(openWindow(folder, JSON.parse(settings)));

let loaded: { page: number; receive?: (message: unknown) => void } | undefined;

function loadPage(page: number): void {
  const own: typeof loaded = (loaded = { page });
  const webview = inert({
    onDidReceiveMessage: (listener: (message: unknown) => void) => (own.receive = listener),
    postMessage: (message: unknown) => tell({ page, message }),
  });
  sideBar.resolveWebviewView(inert({ webview, visible: true }));
}

async function heapAfterCollection(): Promise<Heap> {
  // Finalizers run between collections.
  for (let round = 0; round < 3; round++) await pause(50).then(() => globalThis.gc!());
  const { code_and_metadata_size: machineCode, bytecode_and_metadata_size: bytecode } = getHeapCodeStatistics();
  return { used: process.memoryUsage().heapUsed, code: machineCode + bytecode };
}

process.on('disconnect', () => process.exit());
process.on('message', async (given: ToHost) => {
  if (given === 'close') return main.deactivate().then(() => process.exit());
  if (given === 'heap') return tell({ heap: await heapAfterCollection() });
  if (loaded?.page !== given.page) loadPage(given.page);
  return loaded!.receive!(given.message);
});
