import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** In one file of a thousand. */
export const RARE_NAME = 'reconcileLedgerSnapshot';

const FILES_IN_PACKAGE = 500;
const SYLLABLES = 'ac bal con de en for gra hy in jo ka lim mo nor op pre qui ra ser ti un ver wor ex ty zo'.split(' ');
const GITIGNORE = `logs *.log npm-debug.log* pids *.pid *.seed lib-cov coverage *.lcov .nyc_output .grunt bower_components
build/Release node_modules/ jspm_packages/ *.tsbuildinfo .npm .eslintcache *.tgz .env .env.* !.env.example .cache .next
out .nuxt dist .temp .serverless/ .yarn/* !.yarn/patches .pnp.* .DS_Store .idea/ .vscode/* *.swp *~ __pycache__/ *.py[cod]`;

/**
 * Writes the same monorepo each time: folders of about ten files, sizes with a long tail around 5 KB, words by Zipf's
 * law, accents in one file of ten, images, and a tenth as many ignored files on top. Returns the bytes not ignored.
 */
export function writeTree(root: string, files: number): number {
  let state = 6;
  const random = () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
  const pick = <Item>(items: Item[]) => items[Math.floor(random() * items.length)]!;
  const words = Array.from({ length: 30_000 }, (_, rank) =>
    Array.from({ length: rank < 300 ? 2 : 2 + (rank % 3) }, () => pick(SYLLABLES)).join(''),
  );
  const word = () => words[Math.floor(words.length ** random()) - 1]!;
  const name = () => `${word()}_${word()}`.replace(/_(.)/, (_, first: string) => first.toUpperCase());

  function source(bytes: number): string {
    const names = Array.from({ length: 8 + bytes / 150 }, name);
    let text = `import { ${pick(names)} } from './${word()}';\n${random() < 0.1 ? '// © Zoë — größe\n' : ''}`;
    while (text.length < bytes) {
      const [own, first, second] = [pick(names), pick(names), word()];
      text += `\n/** ${Array.from({ length: 7 }, word).join(' ')}. */\nexport function ${own}(${first}: string, ${second} = ${Math.floor(random() * 999)}) {\n`;
      text += `  const ${word()} = await ${pick(names)}.${word()}(${first});\n  if (!${second}) throw new Error('${word()} ${word()}');\n  return ${pick(names)};\n}\n`;
    }
    return text;
  }

  let total = 0;
  let folder = root;
  for (let index = 0; index < files; index++) {
    const home = join(root, 'packages', `package-${Math.floor(index / FILES_IN_PACKAGE)}`);
    const opensPackage = index % FILES_IN_PACKAGE === 0;
    if (opensPackage || random() < 0.1) {
      folder = join(
        home,
        'src',
        ...Array.from({ length: 1 + Math.floor(random() * 3) }, () => pick(words.slice(0, 8))),
      );
      folder += random() < 0.5 ? `-${word()}` : '';
      mkdirSync(folder, { recursive: true });
    }
    if (opensPackage) {
      writeFileSync(join(home, '.gitignore'), '/lib\n*.generated.ts\n');
      mkdirSync(join(home, 'node_modules'));
      for (let left = FILES_IN_PACKAGE / 10; left > 0; left--)
        writeFileSync(join(home, 'node_modules', `${left}.js`), source(4000));
    }
    const bytes = Math.min(200_000, Math.round(3000 * Math.exp(2 * (random() + random() + random() - 1.5) * 1.05)));
    const isImage = index % 100 === 99;
    const content = isImage
      ? Buffer.alloc(bytes, '\x89PNG\0', 'latin1')
      : source(bytes) + (index % 1000 === 500 ? `export function ${RARE_NAME}(id) {}\n` : '');
    writeFileSync(
      join(folder, `${word()}-${index}.${isImage ? 'png' : pick(['ts', 'ts', 'tsx', 'js', 'md'])}`),
      content,
    );
    total += content.length;
  }
  writeFileSync(join(root, '.gitignore'), GITIGNORE.replaceAll(' ', '\n'));
  return total;
}
