import { has, type Folder, type ProjectKind } from './kind';

const SOURCES = /\.(c|cc|cpp|cxx|h|hh|hpp|hxx|cmake)$/;
const MAKEFILES = ['GNUmakefile', 'makefile', 'Makefile'];
const BUILD_FOLDERS = ['build', '_build', 'out', 'cmake-build-debug'];

export const cmake: ProjectKind = {
  sources: SOURCES,
  manifests: ['CMakeLists.txt'],
  async checksIn(lineage, machine) {
    if (!has(lineage[0], 'CMakeLists.txt')) return [];
    // The lists below the top one seldom stand alone.
    const root = lineage.findLast((folder) => has(folder, 'CMakeLists.txt')) ?? lineage[0];
    const buildAndTest = (build: string) => [
      `cmake --build ${build}`,
      `ctest --test-dir ${build} --output-on-failure${machine.isWindows ? ' -C Debug' : ''}`,
    ];
    const fromScratch = (build: string) => [
      `cmake -S . -B ${build} -DFETCHCONTENT_FULLY_DISCONNECTED=ON`,
      ...buildAndTest(build),
    ];
    const configured = await configuredFolderIn(root);
    const steps = configured ? buildAndTest(configured) : fromScratch(machine.buildFolderFor(root.place));
    return [{ command: steps.join(' && '), folder: root.place, inCopy: fromScratch('.outrigger-build').join(' && ') }];
  },
};

export const make: ProjectKind = {
  sources: SOURCES,
  manifests: MAKEFILES,
  async checksIn([folder]) {
    const name = MAKEFILES.find((each) => has(folder, each));
    const text = name ? await folder.read(name) : '';
    const target = ['test', 'check'].find((each) =>
      new RegExp(`^([\\w-]+ +)*${each}( +[\\w-]+)* *:(?!=)`, 'm').test(text),
    );
    return target ? [{ command: `make ${target}`, folder: folder.place }] : [];
  },
};

async function configuredFolderIn(root: Folder): Promise<string | undefined> {
  for (const name of BUILD_FOLDERS) if ((await root.list(name)).includes('CMakeCache.txt')) return name;
  return undefined;
}
