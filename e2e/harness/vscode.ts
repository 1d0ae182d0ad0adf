import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { expect, type FrameLocator, type Locator, type Page } from '@playwright/test';
import type { Host } from './config';
import { readSettings, type Settings, writeSettings } from './settings';

/** One VS Code window, driven as a user drives it. */
export class VsCode {
  /** The chat's webview. */
  readonly chat: FrameLocator;
  /** The text field of VS Code's own input box and pickers. */
  readonly quickInput: Locator;
  private settingsRevision = 0;

  constructor(
    readonly page: Page,
    readonly host: Host,
    readonly folder: string,
    readonly userDataDir: string,
  ) {
    this.chat = page.frameLocator('iframe.webview[src*="outrigger.outrigger"]').frameLocator('#active-frame');
    this.quickInput = page.locator('.quick-input-widget .quick-input-box input');
  }

  /** Waits until the workbench is restored and knows every extension's commands. */
  async waitUntilReady(): Promise<void> {
    await this.page.waitForFunction(
      () => ['code/didStartWorkbench', 'code/didLoadExtensions'].every((mark) => performance.getEntriesByName(mark)[0]),
      undefined,
      { timeout: 60_000 },
    );
  }

  async openChat(): Promise<void> {
    await this.runCommand('Outrigger: Open Chat');
    await expect(this.chat.getByRole('textbox', { name: 'Message', exact: true })).toBeVisible({ timeout: 30_000 });
  }

  /** Runs a command by its whole title in the Command Palette, category included. */
  async runCommand(title: string): Promise<void> {
    await this.pick(`>${title}`, title);
  }

  /** Opens a text file by its name or relative path, and waits until it takes keys. */
  async openFile(path: string): Promise<void> {
    await this.pick(path, basename(path));
    await expect(this.page.locator(`.monaco-editor[data-uri$="/${path}"]:focus-within`)).toBeVisible();
  }

  async reload(): Promise<void> {
    await Promise.all([this.page.waitForEvent('load'), this.runCommand('Developer: Reload Window')]);
    await this.waitUntilReady();
  }

  /** Reads from the disk, relative to `folder`. */
  readFile(path: string): Promise<string>;
  readFile(path: string, as: 'bytes'): Promise<Buffer>;
  async readFile(path: string, as?: 'bytes'): Promise<string | Buffer> {
    const bytes = await readFile(join(this.folder, path));
    return as === 'bytes' ? bytes : bytes.toString();
  }

  readSettings(): Promise<Settings> {
    return readSettings(this.userDataDir);
  }

  /** Changes user settings (`undefined` removes one), and waits until VS Code has read them. */
  async updateSettings(changes: Settings): Promise<void> {
    // The window's title shows which revision of the file is in force.
    const title = `Settings ${++this.settingsRevision}`;
    await writeSettings(this.userDataDir, { ...(await this.readSettings()), ...changes, 'window.title': title });
    // code-server does not watch the file, but reads it again after changing any setting itself.
    await this.runCommand('View: Toggle Control Characters');
    await expect(this.page).toHaveTitle(title);
  }

  /** Drags the open Secondary Side Bar to this width. */
  async setSideBarWidth(width: number): Promise<void> {
    const sideBar = this.page.locator('.part.auxiliarybar');
    await expect(sideBar).toBeVisible();
    const box = (await sideBar.boundingBox())!;
    const y = box.y + 15;
    await this.page.mouse.move(box.x - 1, y);
    await this.page.mouse.down();
    await this.page.mouse.move(box.x - 1 + box.width - width, y, { steps: 2 });
    await this.page.mouse.up();
    await expect.poll(async () => (await sideBar.boundingBox())?.width).toBe(width);
  }

  private async pick(query: string, label: string): Promise<void> {
    const row = this.page.locator('.quick-input-list .label-name').getByText(label, { exact: true }).first();
    // The picker closes when anything takes the focus, as a view does while it loads.
    await expect(async () => {
      await this.page.keyboard.press('F1');
      // An open picker lists a command that was registered since only when its text changes.
      await this.quickInput.fill('>', { timeout: 2000 });
      await this.quickInput.fill(query, { timeout: 2000 });
      await row.click({ timeout: 3000 });
    }, `"${label}" should be offered`).toPass({ timeout: 30_000 });
  }
}
