import { messageOf } from '../../../shared/errors';
import { parsePath, pathIn, type WorkspacePath } from '../../core/workspace/paths';
import { walk } from '../../core/workspace/walk';
import type { Entry, Workspace } from '../../core/workspace/workspace';

const SEARCH_MS = 10_000;

type Found = WorkspacePath & Entry;

/** Finds what a reply refers to. In prose, models often leave out the folder's number or the leading folders. */
export async function findFile(workspace: Workspace, spelled: string): Promise<Found> {
  const folders = workspace.folders();
  const isBare = folders.length > 1 && !/^(\d+:|[a-z]:[/\\]|[/\\])/i.test(spelled);
  const spellings = isBare ? folders.map((_, index) => `${index}:${spelled}`) : [spelled];
  const places = spellings.map((spelling) => parseForUser(workspace, spelling));
  const exact = await Promise.all(
    places.map(async (place) => {
      const stat = await workspace.stat(place.uri);
      return stat ? [{ ...place, ...stat }] : [];
    }),
  );
  const matches = exact.flat().length > 0 ? exact.flat() : await endingIn(workspace, places[0]?.segments ?? []);
  const [first, second] = matches;
  if (!first) throw new Error(`${spelled} does not exist in the workspace.`);
  if (second) throw new Error(`${spelled} could be ${first.path} or ${second.path}.`);
  return first;
}

function parseForUser(workspace: Workspace, spelled: string): WorkspacePath {
  try {
    return parsePath(workspace, spelled);
  } catch (error) {
    // The sentences after the first advise a model.
    throw new Error(messageOf(error).replace(/(?<=\.) [A-Z].*$/, ''), { cause: error });
  }
}

async function endingIn(workspace: Workspace, ending: string[]): Promise<Found[]> {
  const roots = workspace.folders().map((folder) => pathIn(workspace, folder, []));
  const signal = AbortSignal.timeout(SEARCH_MS);
  const matches: Found[] = [];
  try {
    for await (const entry of walk(workspace, roots, { signal })) {
      if (entry.segments.slice(-ending.length).join('/') === ending.join('/') && matches.push(entry) > 1) break;
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
  return matches;
}
