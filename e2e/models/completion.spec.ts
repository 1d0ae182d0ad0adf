import { once } from 'node:events';
import { connect, createServer, type AddressInfo } from 'node:net';
import { expect, settingsFor, test } from '../specs/support/chat';
import { askAtLineEnd, readGhostText } from '../specs/support/completion';
import { ensureModel } from './download';
import { serveLlamaCpp } from './llama-cpp';
import { serveOllama } from './ollama';

const START = 'function add(a, b) {\n  return a + b;\n}\n\nfunction subtract(a, b) {\n  return';

const CHAT = `<|im_start|>system
{{ .System }}<|im_end|>
<|im_start|>user
{{ .Prompt }}<|im_end|>
<|im_start|>assistant
`;
/** The small model was not trained to fill in the middle, so its template lets it continue the prefix. */
const FILL = `{{ if .Suffix }}{{ .Prompt }}{{ else }}${CHAT}{{ end }}`;
/** For the same reason llama.cpp is told to take three of its other tokens for those that mark a gap. */
const FILL_TOKENS = ['pre', 'suf', 'mid'].flatMap((name, index) => [
  '--override-kv',
  `tokenizer.ggml.fim_${name}_token_id=int:${index + 4}`,
]);

const modelfile = (folder: string, template: string) =>
  `FROM ${folder}\nPARAMETER seed 1\nPARAMETER stop <|im_end|>\nTEMPLATE """${template}"""`;

test('real servers complete code, in the middle where they can and by chat elsewhere', async ({ launch }) => {
  test.setTimeout(1_800_000);
  const { name, folder } = await ensureModel();
  const ollama = await serveOllama();
  const stops = [ollama.stop];
  try {
    await ollama.create('chats', modelfile(folder, CHAT));
    await ollama.create('fills', modelfile(folder, FILL));
    const shown = await fetch(`${ollama.origin}/api/show`, { method: 'POST', body: '{"model":"chats"}' });
    const gguf = /^FROM (.+)/m.exec((await shown.json()).modelfile)![1]!;
    const llamaCpp = async (options: string[]) => {
      const server = await serveLlamaCpp(gguf, options);
      stops.push(server.stop);
      return server;
    };
    const cases = [
      { server: ollama, provider: 'ollama', model: 'fills', lastPath: '/api/generate' },
      { server: ollama, provider: 'ollama', model: 'chats', lastPath: '/api/chat' },
      { server: await llamaCpp(FILL_TOKENS), provider: 'openai-compatible', model: 'fills', lastPath: '/infill' },
      { server: await llamaCpp([]), provider: 'openai-compatible', model: 'chats', lastPath: '/v1/chat/completions' },
    ];
    const files = Object.fromEntries(cases.map((_, index) => [`case${index}.js`, START]));
    const settings = { 'outrigger.completion.enabled': true, 'outrigger.completion.maxTokens': 24 };
    const vscode = await launch({ files, settings });
    const { keyboard } = vscode.page;

    for (const [index, { server, provider, model, lastPath }] of cases.entries()) {
      const tap = await startTap(server.origin);
      stops.push(tap.stop);
      await vscode.updateSettings(settingsFor(tap, { provider, model, contextWindowTokens: 2048 }));
      await vscode.openFile(`case${index}.js`);
      await keyboard.press('Control+End');
      await askAtLineEnd(vscode);
      await expect.poll(() => readGhostText(vscode), { message: lastPath, timeout: 120_000 }).toMatch(/\S/);
      expect(tap.posted.at(-1)).toBe(lastPath);
      await keyboard.press('Tab');
      await keyboard.press('Control+S');
      const added = async () => (await vscode.readFile(`case${index}.js`)).slice(START.length);
      await expect.poll(added).toMatch(/\S/);
      console.log(`${name}, ${lastPath}, ${vscode.host} host:`, JSON.stringify(await added()));
    }
  } finally {
    await Promise.all(stops.map((stop) => stop()));
  }
});

/** Passes all on to a server, and notes the path of each POST. */
async function startTap(target: string): Promise<{ origin: string; posted: string[]; stop(): Promise<void> }> {
  const posted: string[] = [];
  const server = createServer((near) => {
    const far = connect(Number(new URL(target).port), '127.0.0.1');
    near.on('data', (bytes) => posted.push(...(/^POST (\S+)/.exec(bytes.toString())?.slice(1) ?? [])));
    near.on('error', () => far.destroy()).pipe(far);
    far.on('error', () => near.destroy()).pipe(near);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { origin, posted, stop: async () => void server.close() };
}
