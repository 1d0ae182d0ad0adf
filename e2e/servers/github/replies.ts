import type { Repository } from './repository';
import { type Call, type GitHubAnswer, refusal } from './route';

export const EMPTY = refusal(409, 'Git Repository is empty.');

export function repositoryReply({
  name,
  fullName,
  owner,
  isPrivate,
  htmlUrl,
  apiUrl,
  defaultBranch,
}: Repository): object {
  const names = { name, full_name: fullName, owner: { login: owner } };
  return { ...names, private: isPrivate, html_url: htmlUrl, url: apiUrl, default_branch: defaultBranch };
}

/** A commit as the lists of a repository, a comparison and a pull request hold it. */
export function commitReply({ git, htmlUrl }: Repository, sha: string): object {
  const { tree, parents, author, message } = git.commit(sha);
  return {
    sha,
    html_url: `${htmlUrl}/commit/${sha}`,
    commit: { message, author: { name: author }, tree: { sha: tree } },
    author: { login: author },
    parents: parents.map((parent) => ({ sha: parent })),
  };
}

/** The bytes themselves, if the caller asked for that media type. */
export function rawAnswer({ headers }: Call, bytes: Buffer): GitHubAnswer | undefined {
  const isAsked = /^application\/vnd\.github(\.v3)?\.raw(\+json)?$/.test(headers.accept ?? '');
  return isAsked ? { status: 200, body: bytes } : undefined;
}

export const base64Lines = (bytes: Buffer): string => bytes.toString('base64').replace(/.{1,60}/g, '$&\n');
