import { mkdir, readFile, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import type { VsCode } from '../harness';

export const THEMES: Record<string, string> = {
  dark: 'Dark Modern',
  light: 'Light Modern',
  'high-contrast': 'Default High Contrast',
  'high-contrast-light': 'Default High Contrast Light',
};
const WIDTHS = [800, 360, 240];

/** Pictures the side bar at each width, into a folder for the scene. */
export async function photograph(vscode: VsCode, sceneFolder: string, theme: string): Promise<void> {
  await mkdir(sceneFolder, { recursive: true });
  for (const width of WIDTHS) {
    await vscode.setSideBarWidth(width);
    await vscode.page.mouse.move(0, 0);
    // Rows are measured in one frame, and placed in the next.
    await vscode.chat
      .locator('body')
      .evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    await vscode.page.locator('.part.auxiliarybar').screenshot({ path: join(sceneFolder, `${theme}-${width}.png`) });
  }
}

/** Puts each scene's pictures side by side in one file, beside its folder. */
export async function makeSheets(page: Page, folder: string): Promise<void> {
  await page.setViewportSize({ width: 2 * WIDTHS.reduce((sum, width) => sum + width + 8, 0), height: 100 });
  for (const scene of await readdir(folder, { withFileTypes: true })) {
    if (!scene.isDirectory()) continue;
    const names = Object.keys(THEMES).flatMap((theme) => WIDTHS.map((width) => `${theme}-${width}.png`));
    const pictures = await Promise.all(names.map((name) => readFile(join(folder, scene.name, name), 'base64')));
    const images = pictures.map((picture) => `<img src="data:image/png;base64,${picture}">`);
    await page.setContent(
      `<body style="display: flex; flex-wrap: wrap; gap: 8px; margin: 0; background: gray">${images.join('')}`,
    );
    await writeFile(join(folder, `${scene.name}.png`), await page.screenshot({ fullPage: true }));
  }
}
