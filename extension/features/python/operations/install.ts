import * as z from 'zod';
import type { PythonPackagesCardData } from '../../../../shared/python';
import { oneLine } from '../../../core/text';
import type { InstalledPackage } from '../interpreter';
import { LIMITS } from '../limits';
import { planInstall } from '../packages';
import { assertTrusted, NO_EFFECTS, type Operation, type Prepared, type PythonParts } from './operation';
import { pinsOf } from './report';

const installInput = z.object({
  packages: z.array(z.string()).min(1).max(LIMITS.packagesPerInstall).describe('Each as name==version'),
});
export type InstallInput = z.infer<typeof installInput>;

export interface InstallResult {
  /** All that are installed now. */
  packages: InstalledPackage[];
}

export type PreparedInstall = Prepared<InstallResult> & PythonPackagesCardData;

export function installOperation(parts: PythonParts): Operation<InstallInput, InstallResult, PreparedInstall> {
  const { interpreter, edits, sources } = parts;
  return {
    name: 'install_packages',
    description:
      'Install Python packages, such as pandas, for the Python runs: those built for Pyodide, and pure-Python wheels. ' +
      'No dependency is added: a refusal names the pins that are missing.',
    schema: installInput,
    async prepare(input) {
      assertTrusted(edits.workspace, 'Installing Python packages');
      const { packages, getWheels } = await planInstall(input.packages, sources());
      return {
        title: `Install ${oneLine(pinsOf(packages), 120)}`,
        effects: { ...NO_EFFECTS, downloads: true },
        details: packages.map(({ name, version, from }) => `Downloads ${name}==${version} from ${from}`),
        packages,
        async run({ signal } = {}) {
          await interpreter.install(getWheels, signal);
          return { packages: interpreter.environment().packages };
        },
      };
    },
    report: ({ packages }) => `Installed now, until Python is reset or ended: ${pinsOf(packages)}.`,
  };
}
