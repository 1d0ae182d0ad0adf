import type { Artifact } from '../interpreter';
import type { SaveInput } from '../operations/save';

/** Each run makes its artifacts anew, so names repeat. The later ones are numbered, as `chart-2.png`. */
export function destinationsIn(folder: string, artifacts: Pick<Artifact, 'id' | 'name'>[]): SaveInput['artifacts'] {
  const taken = new Set<string>();
  return artifacts.map(({ id, name }) => {
    let free = name;
    // Many disks do not tell the cases apart.
    for (let number = 2; taken.has(free.toLowerCase()); number++)
      free = name.replace(/(?<=.)(\.[^.]*)?$/, `-${number}$1`);
    taken.add(free.toLowerCase());
    return { artifactId: id, workspacePath: `${folder.replace(/[/\\]+$/, '') || '.'}/${free}` };
  });
}
