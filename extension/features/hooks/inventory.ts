import type { HookComponent, HookInventory } from '../../../shared/contract/hooks';
import { messageOf } from '../../../shared/errors';
import type { Parts } from '.';
import type { Approval } from './hooks';
import { parseHooks, type Content } from './parse';
import { findSources, type Source } from './sources';

const GONE = 'It is no longer there.';

/** The components as they are now, or those of them that `isWanted`. Never rejects. */
export async function takeInventory(
  parts: Parts,
  approvals: Approval[],
  isWanted: (id: string) => boolean = () => true,
): Promise<HookInventory> {
  const { sources, problem } = await findSources(parts);
  const read = await Promise.all(sources.filter(({ id }) => isWanted(id)).map((each) => componentAt(each, approvals)));
  const found = read.filter((component) => component !== undefined);
  const gone = approvals
    .filter(({ id }) => isWanted(id) && !found.some((component) => component.id === id))
    .map(({ id, origin, path }): HookComponent => ({ id, origin, path, state: 'lapsed', hooks: [], problems: [GONE] }));
  return { components: [...found, ...gone], problems: problem ? [problem] : [] };
}

async function componentAt({ read, ...place }: Source, approvals: Approval[]): Promise<HookComponent | undefined> {
  const content = await read()
    .then((bytes) => bytes && parseHooks(bytes))
    .catch((error: unknown): Content => ({ hooks: [], problems: [messageOf(error)] }));
  if (!content) return undefined;
  const approval = approvals.find(({ id }) => id === place.id);
  return { ...place, ...content, state: !approval ? 'off' : approval.digest === content.digest ? 'on' : 'lapsed' };
}
