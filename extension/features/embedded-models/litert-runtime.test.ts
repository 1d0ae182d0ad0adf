import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { LiteRtLm } from '@litert-lm/core';
import { expect, it } from 'vitest';
import { liteRtSource } from './litert-runtime';

it.each([
  [true, true, 'litertlm_wasm_internal'],
  [true, false, 'litertlm_wasm_asyncify_internal'],
  [false, true, 'litertlm_wasm_compat_internal'],
  [false, false, 'litertlm_wasm_compat_asyncify_internal'],
])('with relaxed SIMD %s and JSPI %s, pins the installed package’s %s', async (hasRelaxedSimd, hasJspi, build) => {
  const source = liteRtSource({ hasWebGpu: true, hasRelaxedSimd, hasJspi }, '');
  const installed = [`${build}.js`, `${build}.wasm`].map((name) => {
    const bytes = readFileSync(`node_modules/@litert-lm/core/wasm/${name}`);
    return {
      name,
      size: bytes.length,
      hash: { kind: 'sha256', hex: createHash('sha256').update(bytes).digest('hex') },
    };
  });
  expect(await source.list(new AbortController().signal)).toEqual(installed);
  expect(source.base).toBe(LiteRtLm.DEFAULT_WASM_PATH);
});
