// Rewrites api.github.com.json from the published description. README.md says how to get that.
import { readFileSync, writeFileSync } from 'node:fs';

const OPERATIONS = {
  actions: [
    'download-job-logs-for-workflow-run',
    'get-job-for-workflow-run',
    'get-workflow-run',
    'get-workflow-run-attempt',
    'list-jobs-for-workflow-run-attempt',
    'list-repo-workflows',
    'list-workflow-runs',
    'list-workflow-runs-for-repo',
  ],
  checks: ['list-for-ref'],
  git: [
    'create-blob',
    'create-commit',
    'create-ref',
    'create-tree',
    'get-blob',
    'get-commit',
    'get-ref',
    'get-tree',
    'update-ref',
  ],
  issues: ['list-comments'],
  pulls: [
    'create',
    'create-review',
    'get',
    'list',
    'list-commits',
    'list-files',
    'list-review-comments',
    'list-reviews',
  ],
  repos: [
    'compare-commits-with-basehead',
    'get',
    'get-branch',
    'get-combined-status-for-ref',
    'get-commit',
    'get-content',
    'list-branches',
    'list-commits',
  ],
  users: ['get-authenticated'],
};
const PROSE = /^(description|summary|title|examples?|externalDocs|tags|discriminator|x-(?!multi-segment).*)$/;

const source = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const wanted = new Set(Object.entries(OPERATIONS).flatMap(([area, names]) => names.map((name) => `${area}/${name}`)));
const paths = {};
const components = {};

/** Copies without prose, and brings along what is referred to. Under `properties`, a `title` is a field's name. */
function copy(node, holdsNames = false) {
  if (Array.isArray(node)) return node.map((item) => copy(item));
  if (typeof node !== 'object' || node === null) return node;
  if (node.$ref) {
    const [, , kind, name] = node.$ref.split('/');
    components[kind] ??= {};
    if (!components[kind][name]) Object.assign((components[kind][name] = {}), copy(source.components[kind][name]));
  }
  const kept = Object.entries(node).filter(([key]) => holdsNames || !PROSE.test(key));
  return Object.fromEntries(kept.map(([key, value]) => [key, copy(value, !holdsNames && key === 'properties')]));
}

for (const [path, methods] of Object.entries(source.paths)) {
  for (const [method, operation] of Object.entries(methods)) {
    if (wanted.delete(operation.operationId)) paths[path] = { ...paths[path], [method]: copy(operation) };
  }
}
if (wanted.size > 0) throw new Error(`The description has no operation ${[...wanted].join(', ')}.`);

const { title, version, license } = source.info;
const extract = { openapi: source.openapi, info: { title, version, license }, paths, components };
writeFileSync(new URL('api.github.com.json', import.meta.url), JSON.stringify(extract));
