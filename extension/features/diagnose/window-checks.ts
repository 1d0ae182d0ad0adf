import type { Finding, HealthCheck } from '../../core/health';
import { decodeText, encodeText, type Storage } from '../../core/log/storage';
import type { Editor } from './editor';
import { checkCertificates, checkProxy } from './network-checks';

export function windowChecks(editor: Editor): HealthCheck[] {
  const checks: Omit<HealthCheck, 'section'>[] = [
    { name: 'Host', run: () => checkHost(editor) },
    { name: 'Workspace trust', run: () => checkTrust(editor) },
    {
      name: 'Storage',
      fallbackFix: editor.environment
        ? 'Free some disk space, and make sure that you may write to VS Code’s user data folder.'
        : 'Allow this site to store data, leave private browsing, and free some disk space.',
      run: () => checkStorage(editor),
    },
    {
      name: 'Secret storage',
      fallbackFix:
        'Unlock the system’s keychain, and restart VS Code. On Linux it needs a running keyring, such as GNOME Keyring or KWallet.',
      run: () => checkSecrets(editor),
    },
    { name: 'Proxy', run: () => checkProxy(editor) },
    { name: 'Certificates', run: () => checkCertificates(editor) },
  ];
  return checks.map((check) => ({ section: 'This window', ...check }));
}

function checkHost({ description, environment }: Editor): Finding {
  const limits = environment ? '' : ' It cannot run commands, SSH tunnels or local MCP servers.';
  return { state: 'passed', summary: description + limits };
}

function checkTrust({ hasFolder, isTrusted }: Editor): Finding {
  if (!hasFolder) return { state: 'inapplicable', summary: 'No folder is open, so the agent has no tools.' };
  if (isTrusted) return { state: 'passed', summary: 'This workspace is trusted.' };
  return {
    state: 'failed',
    summary: 'This workspace is in Restricted Mode, so the agent has no tools.',
    fix: 'Trust the workspace, if you trust its authors.',
    action: { label: 'Manage trust', command: 'workbench.trust.manage' },
  };
}

async function checkStorage({ storages }: Editor): Promise<Finding> {
  await tryOut(storages.workspace);
  await tryOut(storages.global);
  return { state: 'passed', summary: 'A test file was locked, written, read back and removed.' };
}

/** Does what a chat's log does, in a folder that no other window or run shares. */
async function tryOut(storage: Storage): Promise<void> {
  const folder = `diagnose-${crypto.randomUUID()}`;
  const file = `${folder}/test`;
  let release: Awaited<ReturnType<Storage['lock']>>;
  try {
    release = await storage.lock(`${folder}/lock`);
    if (!release) throw new Error('A new file could not be locked.');
    await storage.write(file, encodeText(folder));
    if (decodeText(await storage.read(file)) !== folder) throw new Error('A file did not read back as it was written.');
  } finally {
    await release?.();
    await storage.remove(folder);
  }
}

async function checkSecrets({ secrets }: Editor): Promise<Finding> {
  const name = `diagnose-${crypto.randomUUID()}`;
  await secrets.store(name, name);
  try {
    if ((await secrets.get(name)) !== name) throw new Error('A secret was stored, but could not be read back.');
  } finally {
    await secrets.delete(name);
  }
  return { state: 'passed', summary: 'A test value was stored, read back and removed.' };
}
