import type { Browser, Page } from 'playwright-core';
import { messageOf } from '../../../shared/errors';

export interface Launched {
  browser: Browser;
  isSandboxed: boolean;
}

/** These close the ways out that do not pass a proxy. */
const SWITCHES = [
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--disable-quic',
  '--deny-permission-prompts',
];

const NO_SANDBOX = /sandboxing failed|No usable sandbox|SUID sandbox|Failed to move to new namespace/i;

/** Without the rule `<-loopback>`, Chromium goes around its proxy for loopback and link-local addresses. */
const proxyAt = (port: number) => ({ server: `socks5://127.0.0.1:${port}`, bypass: '<-loopback>' });

/** The browser is driven through a pipe, and ends when that closes: also when the host is killed. */
export async function launchBrowser(executablePath: string, proxyPort: number): Promise<Launched> {
  const { chromium } = await import('playwright-core');
  const launch = async (isSandboxed: boolean) => ({
    isSandboxed,
    browser: await chromium.launch({
      executablePath,
      chromiumSandbox: isSandboxed,
      proxy: proxyAt(proxyPort),
      args: SWITCHES,
      timeout: 60_000,
      // The process is VS Code's, and so are its signals.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    }),
  });
  const canSandbox = process.getuid?.() !== 0;
  return launch(canSandbox)
    .catch((error: unknown) =>
      canSandbox && NO_SANDBOX.test(messageOf(error)) ? launch(false) : Promise.reject(error),
    )
    .catch((error: unknown) => {
      throw new Error(`${executablePath} did not start. ${messageOf(error).split('\n')[0]}`, { cause: error });
    });
}

export async function openPage(browser: Browser, proxyPort: number): Promise<Page> {
  const context = await browser.newContext({
    // Again, because an administrator's policy outranks the command line.
    proxy: proxyAt(proxyPort),
    viewport: { width: 1280, height: 720 },
    acceptDownloads: false,
    serviceWorkers: 'block',
    // Development servers sign their own certificates, and nothing lies between them and the browser.
    ignoreHTTPSErrors: true,
  });
  context.setDefaultTimeout(15_000);
  const page = await context.newPage();
  // A plain file server lets a browser keep a script, and the agent would then check its last version.
  const devTools = await context.newCDPSession(page);
  await devTools.send('Network.enable', { maxTotalBufferSize: 0 });
  await devTools.send('Network.setCacheDisabled', { cacheDisabled: true });
  return page;
}
