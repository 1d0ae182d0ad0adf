import { join } from 'node:path';
import { settingsFor, test } from '../specs/support/chat';
import { makeSheets, photograph, THEMES } from './camera';
import { dialogs, emptyChat, errors, FILES, task } from './scenes';

const gallery = (): string => join(test.info().project.outputDir, 'gallery');

test.describe.configure({ mode: 'serial', timeout: 600_000 });
test.use({ viewport: { width: 1280, height: 760 } });

for (const [theme, title] of Object.entries(THEMES)) {
  test(`cards, dialogs and errors in ${title}`, async ({ launch, startServer }) => {
    const server = await startServer({ models: ['small'] });
    const settings = { ...settingsFor(server, { label: 'Scripted model' }), 'workbench.colorTheme': title };
    const vscode = await launch({ files: FILES, settings });
    await vscode.openChat();
    const shoot = (scene: string) =>
      photograph(vscode, join(gallery(), scene.toLowerCase().match(/\w+/g)!.join('-')), theme);
    for (const scenes of [emptyChat, task, dialogs, errors]) await scenes(vscode, server, shoot);
  });
}

test('a sheet for each scene', ({ page }) => makeSheets(page, gallery()));
