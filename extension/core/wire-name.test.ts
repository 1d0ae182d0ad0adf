import { expect, test } from 'vitest';
import { wireName } from './wire-name';

test.each([
  ['workspace/read_file', 'workspace_read_file'],
  ['github/create_branch', 'github_create_branch'],
  ['github_actions/list_runs', 'github_actions_list_runs'],
  ['github_review/submit', 'github_review_submit'],
  ['mcp/github/actions_list', 'mcp_github_actions_list'],
  ['extension/github_review_submit', 'extension_github_review_submit'],
])('%s is %s on the wire', (name, onWire) => expect(wireName(name)).toBe(onWire));

test.each([
  ['github_actions/list_runs', 'github/actions_list_runs', 'github_actions_list/runs'],
  ['github_review/submit', 'github/review_submit', 'github.review/submit'],
  ['mcp/github/actions_list', 'mcp/github_actions/list', 'mcp_github/actions_list'],
])('%s shares its wire name with no other name', (...names) => expect(new Set(names.map(wireName)).size).toBe(3));
