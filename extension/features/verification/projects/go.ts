import { has, type ProjectKind } from './kind';

const TEST = 'go test ./...';

export const go: ProjectKind = {
  sources: /\.go$/,
  manifests: ['go.mod'],
  async checksIn([folder], { isWindows }) {
    if (!has(folder, 'go.mod')) return [];
    // Go has no flag against downloading modules and toolchains.
    const offline = isWindows ? 'set GOPROXY=off&&' : 'GOPROXY=off';
    return [{ command: `${offline} ${TEST}`, folder: folder.place, spellings: [TEST] }];
  },
};
