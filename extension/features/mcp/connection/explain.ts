import { StreamableHTTPError } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ErrorCode, McpError } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { messageOf } from '../../../../shared/errors';
import { redact } from '../../../core/redact';
import { head } from '../../../core/text';
import { NeedsCredential } from './port';

const MAX_LENGTH = 4000;
const HIDDEN_SESSION = 'To be used from a browser, it must expose the Mcp-Session-Id header (CORS). ';

export function firstIssue({ issues: [issue] }: z.core.$ZodError): string {
  return [issue?.path.join('.'), issue?.message].filter(Boolean).join(': ');
}

export function isClosed(error: unknown): boolean {
  return (
    error instanceof McpError &&
    error.code === ErrorCode.ConnectionClosed &&
    error.message.endsWith('Connection closed')
  );
}

/** A new error, worded for the user. It has no cause, since that could hold a secret. */
export function explain(error: unknown, secrets: Iterable<string>): Error {
  const text = head(redact(head(wordingOf(error), 10 * MAX_LENGTH), [...secrets]), MAX_LENGTH);
  return error instanceof NeedsCredential
    ? new NeedsCredential(text, error.kind, error.needsMoreScope)
    : new Error(text);
}

function wordingOf(error: unknown): string {
  if (error instanceof z.core.$ZodError)
    return `The server’s answer does not follow the protocol. ${firstIssue(error)}`;
  if (error instanceof StreamableHTTPError) return refusalIn(error);
  if (error instanceof SyntaxError) return 'The server’s answer is not valid JSON.';
  // The SDK on each side puts the code in front. That of an internal error says nothing.
  return messageOf(error)
    .replace(/^(MCP error -?\d+: )\1+/, '$1')
    .replace(/^MCP error -32603: (?=.)/, '');
}

function refusalIn({ code = 0, message }: StreamableHTTPError): string {
  const said = message.replace(/^Streamable HTTP error: (Error POSTing to endpoint: )?/, '').trim();
  if (code < 0) return `This does not seem to be an MCP server. ${said}`;
  const hint = code === 400 && /session.id|not initialized/i.test(said) ? HIDDEN_SESSION : '';
  return `The server answered HTTP ${code}. ${hint}${/^<(!doctype|html)/i.test(said) ? '' : said}`.trim();
}

/** The values among variables, headers or parameters whose names suggest a credential. */
export function likelySecrets(values: Iterable<[string, string]>): string[] {
  return [...values].flatMap(([name, value]) =>
    /key|token|secret|pass|auth|cookie|credential|(^|_)(pat|sig|code)$/i.test(name) && value.length > 5 ? [value] : [],
  );
}
