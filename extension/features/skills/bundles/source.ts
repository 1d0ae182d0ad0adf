import type { BundleSource } from '../../../../shared/bundles';
import { REPOSITORY_NAME } from '../../../core/github';
import { isSafePath, quoted } from './paths';

export interface SourceInput {
  /** `owner/name`, or a GitHub address, which may also give the commit and the folder. */
  repository: string;
  commit?: string;
  subpath?: string;
}

const NOT_A_REPOSITORY = 'Give the repository as owner/name, or as its address on GitHub.';

/** What is given apart outranks what the address says. */
export function parseSource(input: SourceInput, api: URL): BundleSource {
  const typed = input.repository.trim();
  const named = /^(https?:\/\/|(www\.)?github\.com\/)/i.test(typed) ? readAddress(typed, api) : { repository: typed };
  const repository = named.repository.replace(/(\.git)?\/?$/, '');
  if (!REPOSITORY_NAME.test(repository)) throw new Error(NOT_A_REPOSITORY);

  const commit = (input.commit?.trim() || named.commit || '').toLowerCase();
  if (!/^[0-9a-f]{40}$/.test(commit)) {
    throw new Error(
      'Give the commit as its full SHA of 40 characters, since a branch or a tag can move. ' +
        'On a GitHub page, the Y key puts it in the address.',
    );
  }

  const folder = input.subpath?.trim() || named.subpath || '.';
  const subpath = folder.replace(/^\.?\//, '').replace(/\/$/, '') || '.';
  if (subpath !== '.' && !isSafePath(subpath)) {
    throw new Error(`The folder ${quoted(folder)} is not a safe path. Give it from the repository’s root, or as ".".`);
  }
  return { repository, commit, subpath };
}

function readAddress(address: string, api: URL): SourceInput {
  let url: URL;
  let names: string[];
  try {
    url = new URL(/^https?:/i.test(address) ? address : `https://${address}`);
    names = url.pathname.split('/').filter(Boolean).map(decodeURIComponent);
  } catch {
    throw new Error(NOT_A_REPOSITORY);
  }
  const hosts = ['github.com', api.hostname.replace(/^api\./, '')];
  if (!hosts.includes(url.hostname.replace(/^www\./, ''))) {
    throw new Error(`Bundles come from ${api.host}, not from ${url.host}. See the setting outrigger.github.apiUrl.`);
  }
  const [owner, name, page = '', commit, ...path] = names;
  if (!name || !['', 'tree', 'blob', 'commit'].includes(page)) throw new Error(NOT_A_REPOSITORY);
  // The page of a file, such as a SKILL.md, stands for its folder.
  return { repository: `${owner}/${name}`, commit, subpath: (page === 'blob' ? path.slice(0, -1) : path).join('/') };
}
