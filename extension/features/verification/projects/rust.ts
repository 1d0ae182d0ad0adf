import { has, type ProjectKind } from './kind';

const TEST = 'cargo test --offline --no-fail-fast';

export const rust: ProjectKind = {
  sources: /\.rs$/,
  manifests: ['Cargo.toml'],
  async checksIn(lineage, machine) {
    const [folder] = lineage;
    if (!has(folder, 'Cargo.toml')) return [];
    const isBuiltHere = lineage.some((each) => has(each, 'Cargo.toml') && has(each, 'target'));
    const command = isBuiltHere ? TEST : `${TEST} --target-dir ${machine.buildFolderFor(folder.place)}`;
    return [{ command, folder: folder.place, inCopy: TEST, spellings: [TEST, `${TEST} --workspace`] }];
  },
};
