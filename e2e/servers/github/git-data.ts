import type { GitLeaf } from './git-objects';
import { base64Lines, EMPTY, rawAnswer } from './replies';
import type { Repository } from './repository';
import { type Call, created, NOT_FOUND, ok, refusal, type Routes } from './route';

interface NewEntry {
  path?: string;
  mode?: string;
  type?: string;
  sha?: string | null;
  content?: string;
}

const SHA = /^[0-9a-f]{40}$/;
/** The rules of `git check-ref-format`. */
const BAD_REF = /[\p{Cc} ~^:?*[\\]|\.\.|@\{|\/[/.]|\.lock(\/|$)|[/.]$/u;
const BAD_PATH = /(^|\/)(\.{0,2}|\.git)(\/|$)/i;
const NO_OBJECT = refusal(422, 'Object does not exist');

const refReply = (ref: string, sha: string): object => ({ ref, object: { type: 'commit', sha } });

function gitCommitReply({ git, htmlUrl }: Repository, sha: string): object {
  const { tree, parents, author: name, message } = git.commit(sha);
  const links = { tree: { sha: tree }, parents: parents.map((parent) => ({ sha: parent })) };
  return { sha, html_url: `${htmlUrl}/commit/${sha}`, message, author: { name }, committer: { name }, ...links };
}

function treeReply({ git, mostTreeEntries }: Repository, sha: string, isRecursive: boolean): object {
  const tree = git.entries(sha, isRecursive);
  return { sha, tree: tree.slice(0, mostTreeEntries), truncated: tree.length > mostTreeEntries };
}

function treeOf(repository: Repository, id: string): string | undefined {
  if (repository.git.typeOf(id) === 'tree') return id;
  const commit = repository.resolve(id);
  return commit && repository.git.commit(commit).tree;
}

/** Returns why the entry is refused, if it is. */
function applyEntry({ git }: Repository, leaves: Map<string, GitLeaf>, entry: NewEntry): string | undefined {
  const { path = '', mode, sha, content } = entry;
  if (BAD_PATH.test(path)) return 'tree.path contains a malformed path component';
  if (!mode) return 'Must supply a valid tree.mode';
  if ((sha === undefined) === (content === undefined)) return 'Must supply either tree.sha or tree.content';
  const replaced = [...leaves.keys()].filter(
    (other) => `${other}/`.startsWith(`${path}/`) || path.startsWith(`${other}/`),
  );
  if (sha === null && (replaced.length === 0 || path.startsWith(`${replaced[0]}/`))) return 'GitRPC::BadObjectState';
  const type = mode === '040000' ? 'tree' : 'blob';
  if (sha && mode !== '160000' && git.typeOf(sha) !== type) return `tree.sha ${sha} is not a valid ${type}`;

  for (const other of replaced) leaves.delete(other);
  if (content !== undefined) leaves.set(path, { mode, sha: git.writeFile(content).sha });
  else if (sha && type === 'tree') for (const [inner, leaf] of git.leaves(sha)) leaves.set(`${path}/${inner}`, leaf);
  else if (sha) leaves.set(path, { mode, sha });
  return undefined;
}

const routes: Routes = {
  'git/get-blob'(call: Call) {
    const { git } = call.repository;
    const { file_sha: sha = '' } = call.params;
    if (!SHA.test(sha))
      return refusal(422, 'The sha parameter must be exactly 40 characters and contain only [0-9a-f].');
    if (git.typeOf(sha) !== 'blob') return NOT_FOUND;
    const bytes = git.blob(sha);
    return rawAnswer(call, bytes) ?? ok({ sha, size: bytes.length, encoding: 'base64', content: base64Lines(bytes) });
  },

  'git/get-tree'({ repository, params }) {
    const sha = treeOf(repository, params.tree_sha!);
    // Any value turns it on, even 0.
    return sha ? ok(treeReply(repository, sha, 'recursive' in params)) : NOT_FOUND;
  },

  'git/get-commit'({ repository, params: { commit_sha: sha = '' } }) {
    return repository.git.typeOf(sha) === 'commit' ? ok(gitCommitReply(repository, sha)) : NOT_FOUND;
  },

  'git/get-ref'({ repository, params }) {
    const sha = repository.refs.get(`refs/${params.ref}`);
    return sha ? ok(refReply(`refs/${params.ref}`, sha)) : NOT_FOUND;
  },

  'git/create-blob'({
    repository,
    body: { content, encoding = 'utf-8' },
  }: Call<{ content: string; encoding?: string }>) {
    if (encoding !== 'utf-8' && encoding !== 'base64') return refusal(422, 'encoding must be utf-8 or base64');
    return created({ sha: repository.git.writeFile(Buffer.from(content, encoding)).sha });
  },

  'git/create-tree'({ repository, user, body }: Call<{ tree: NewEntry[]; base_tree?: string }>) {
    // GitHub names no cause when a token lacks this scope.
    const touchesWorkflow = body.tree.some(({ path }) => path?.startsWith('.github/workflows/'));
    if (touchesWorkflow && !user?.scopes.includes('workflow')) return NOT_FOUND;
    const base = body.base_tree && treeOf(repository, body.base_tree);
    if (body.base_tree && !base) return refusal(422, 'base_tree is not a valid tree oid');
    if (body.tree.length === 0) return refusal(422, 'Invalid tree info');
    const leaves = base ? repository.git.leaves(base) : new Map<string, GitLeaf>();
    for (const entry of body.tree) {
      const fault = applyEntry(repository, leaves, entry);
      if (fault) return refusal(422, fault);
    }
    return created(treeReply(repository, repository.git.writeTree(leaves), false));
  },

  'git/create-commit'({ repository, user, body }: Call<{ message: string; tree: string; parents?: string[] }>) {
    const { git } = repository;
    const { message, tree, parents = [] } = body;
    if (git.typeOf(tree) !== 'tree') return refusal(422, 'Tree SHA does not exist');
    if (parents.some((sha) => git.typeOf(sha) !== 'commit')) {
      return refusal(422, 'Parent SHA does not exist or is not a commit object');
    }
    return created(gitCommitReply(repository, git.writeCommit({ tree, parents, message, author: user!.login })));
  },

  'git/create-ref'({ repository: { git, refs }, body: { ref, sha } }: Call<{ ref: string; sha: string }>) {
    if (!/^refs\/.+\/./.test(ref) || BAD_REF.test(ref)) return refusal(422, `${ref} is not a valid ref name.`);
    if (refs.has(ref)) return refusal(422, 'Reference already exists');
    if (git.typeOf(sha) !== 'commit') return NO_OBJECT;
    const isNested = [...refs.keys()].some((other) => other.startsWith(`${ref}/`) || ref.startsWith(`${other}/`));
    if (isNested) return refusal(422, 'Reference update failed');
    refs.set(ref, sha);
    return created(refReply(ref, sha));
  },

  'git/update-ref'({ repository, params, body: { sha, force } }: Call<{ sha: string; force?: boolean }>) {
    const { git, refs, protectedBranches } = repository;
    const ref = `refs/${params.ref}`;
    const current = refs.get(ref);
    if (!current) return refusal(422, 'Reference does not exist');
    if (git.typeOf(sha) !== 'commit') return NO_OBJECT;
    if (!force && !git.history(sha).includes(current)) return refusal(422, 'Update is not a fast forward');
    if (protectedBranches.has(ref.replace('refs/heads/', ''))) {
      return refusal(422, `Protected branch update failed for ${ref}. Changes must be made through a pull request.`);
    }
    refs.set(ref, sha);
    return ok(refReply(ref, sha));
  },
};

/** None of them works in an empty repository, and a write needs the right to push. */
export const gitDataRoutes: Routes = Object.fromEntries(
  Object.entries(routes).map(([id, route]) => [
    id,
    (call: Call<never>) => {
      const { repository, user } = call;
      if (!id.startsWith('git/get-') && repository.readOnlyUsers.has(user!.login)) return NOT_FOUND;
      return repository.refs.size === 0 ? EMPTY : route(call);
    },
  ]),
);
