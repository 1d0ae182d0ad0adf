import { expect, it } from 'vitest';
import { readProfiles } from './profiles';

const revision = 'a'.repeat(40);
const onnx = { id: 'own', provider: 'transformers', model: 'owner/name', revision };
const liteRt = {
  ...onnx,
  provider: 'litert',
  file: 'a.litertlm',
  contextWindowTokens: 8192,
  reservedOutputTokens: 512,
};

const read = (profiles: unknown[], showDefaultProfiles = false) =>
  readProfiles({ profiles, showDefaultProfiles, defaultProfile: 'own', localServers: [] }).all;

it('gives a Transformers.js profile the q4 export and a reply of 512 tokens', () => {
  expect(read([onnx])).toMatchObject([
    { settings: { revision, dtype: 'q4', contextWindowTokens: 4096, reservedOutputTokens: 512 } },
  ]);
});

it.each([
  [{ ...onnx, revision: undefined }, 'revision: must be a commit’s whole 40-character hash'],
  [{ ...onnx, revision: 'main' }, 'revision: must be a commit’s whole 40-character hash'],
  [{ ...liteRt, revision: 'aaaaaaa' }, 'revision: must be a commit’s whole 40-character hash'],
  [{ ...onnx, model: '../name' }, 'model: must name a Hugging Face repository'],
  [{ ...onnx, baseUrl: 'https://mirror.example' }, 'A mirror goes in outrigger.embedded.modelMirror'],
  [{ ...onnx, reservedOutputTokens: 4096 }, 'reservedOutputTokens: must be smaller than contextWindowTokens'],
  [{ ...onnx, contextWindowTokens: 512 }, 'reservedOutputTokens: must be smaller than contextWindowTokens'],
  [{ ...liteRt, reservedOutputTokens: 9000 }, 'reservedOutputTokens: must be smaller than contextWindowTokens'],
  [{ ...liteRt, contextWindowTokens: undefined }, 'contextWindowTokens: must be declared'],
  [{ ...liteRt, reservedOutputTokens: undefined }, 'reservedOutputTokens: must be declared'],
  [{ ...liteRt, file: '../../a.litertlm' }, 'file: must be the path of a .litertlm file'],
])('refuses %j', (profile, problem) => {
  expect(read([profile])).toMatchObject([{ problem: expect.stringContaining(problem) }]);
});

it('has usable built-in profiles for the window', () => {
  const gemma = { contextWindowTokens: 32_768, reservedOutputTokens: 4096 };
  expect(read([], true).slice(-3)).toMatchObject([
    { id: 'qwen3-0.6b', server: { provider: 'transformers' }, settings: { dtype: 'q4' } },
    { id: 'gemma-4-e2b', settings: { ...gemma, file: 'gemma-4-E2B-it-web.litertlm' } },
    { id: 'gemma-4-e4b', settings: { ...gemma, file: 'gemma-4-E4B-it-web.litertlm' } },
  ]);
});
