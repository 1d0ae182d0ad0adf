import type { BrowserFacts } from '../../../shared/embedded';
import { addressOf, type Source } from './source';

const VERSION = '0.17.1';
const HOME = `https://cdn.jsdelivr.net/npm/@litert-lm/core@${VERSION}/wasm`;

/** The size and SHA-256 of each file. A test holds them against the installed package. */
const BUILDS = {
  litertlm_wasm_internal: {
    js: [297_810, '0e155699add83ddad74a1873ad26311af5b7d0e6b247cc21f481687f4a72835e'],
    wasm: [21_698_317, '705b41c0d23ae1d4ce71322efc2043a0098ea3dc7385944caaea937a49b334eb'],
  },
  litertlm_wasm_asyncify_internal: {
    js: [305_531, 'b544fb3800ee9736d58b3fad3a5af7b682dafb1bf4178f90a4fb3c9bf393c1ad'],
    wasm: [34_118_384, '6b5a4226c9ddbbeea7c12fe6ba3a64d33b86410a8c1589eac2047c18b71c913f'],
  },
  litertlm_wasm_compat_internal: {
    js: [298_050, '8364615c5b47008dbff530de83cebd00d1ffc4e227586c401ab844ee960b929e'],
    wasm: [21_531_463, '2d669dd9e2ac886a66757678cf91915f258a284503c0e80afc7096186b0df014'],
  },
  litertlm_wasm_compat_asyncify_internal: {
    js: [305_742, 'a839c98e59ac2d686cdb671be43a8605536cad2261bc7e9127fe4220c59861b6'],
    wasm: [33_951_258, 'c09230439924692e85aaaae376ce821b3530da1938d69ddeb1bfec7de98e4a3c'],
  },
} as const;

/** The build of LiteRT-LM that suits this browser. All four would make the extension many times larger. */
export function liteRtSource({ hasRelaxedSimd, hasJspi }: BrowserFacts, mirror: string): Source {
  const build = `litertlm_wasm${hasRelaxedSimd ? '' : '_compat'}${hasJspi ? '' : '_asyncify'}_internal` as const;
  return {
    folder: `LiteRT-LM ${VERSION} ${build}`,
    base: addressOf(mirror, HOME, 'runtimeMirror'),
    list: async () =>
      Object.entries(BUILDS[build]).map(([ending, [size, hex]]) => ({
        name: `${build}.${ending}`,
        size,
        hash: { kind: 'sha256', hex },
      })),
  };
}
