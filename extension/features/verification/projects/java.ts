import type { Check, Machine } from '../check';
import { has, type Folder, type Lineage, type ProjectKind } from './kind';

const GRADLE_SETTINGS = ['settings.gradle', 'settings.gradle.kts'];
const LAUNCHERS = {
  gradle: { program: 'gradle', wrapper: 'gradlew', properties: 'gradle/wrapper/gradle-wrapper.properties' },
  maven: { program: 'mvn', wrapper: 'mvnw', properties: '.mvn/wrapper/maven-wrapper.properties' },
};

export const java: ProjectKind = {
  sources: /\.(java|kt|groovy|scala)$/,
  manifests: ['pom.xml', 'build.gradle', 'build.gradle.kts'],
  async checksIn(lineage, machine) {
    if (has(lineage[0], 'pom.xml')) return [await maven(lineage, machine)];
    if (has(lineage[0], 'build.gradle', 'build.gradle.kts', ...GRADLE_SETTINGS))
      return [await gradle(lineage, machine)];
    return [];
  },
};

/** A module finds its siblings only when it is built from the top. */
async function maven(lineage: Lineage, machine: Machine): Promise<Check> {
  let [root] = lineage;
  for (const folder of lineage.slice(1)) {
    const module = root.place.segments.slice(folder.place.segments.length).join('/');
    if ((await folder.read('pom.xml')).includes(`<module>${module}</module>`)) root = folder;
  }
  const command = `${await launcherOf(root, 'maven', machine)} -B --offline test`;
  return { command, folder: root.place, spellings: ['mvn test', './mvnw test', 'mvn clean test', 'mvn verify'] };
}

async function gradle(lineage: Lineage, machine: Machine): Promise<Check> {
  const root = lineage.find((folder) => has(folder, ...GRADLE_SETTINGS)) ?? lineage[0];
  const command = `${await launcherOf(root, 'gradle', machine)} test --offline --no-daemon --console=plain`;
  return { command, folder: root.place, spellings: ['gradle test', './gradlew test', './gradlew check'] };
}

/** A wrapper downloads its distribution even when offline, so it is used only once it has. */
async function launcherOf(root: Folder, tool: keyof typeof LAUNCHERS, machine: Machine): Promise<string> {
  const { program, wrapper, properties } = LAUNCHERS[tool];
  const distribution = /^distributionUrl=.*\/([\w.-]+)\.zip\s*$/m.exec(await root.read(properties))?.[1];
  if (!has(root, wrapper) || !distribution || !machine.hasDistribution(tool, distribution)) return program;
  return machine.isWindows ? `.\\${wrapper}` : `./${wrapper}`;
}
