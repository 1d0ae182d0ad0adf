import { estimateTokens } from '../../../shared/tokens';
import { sha256 } from '../hash';
import { ChatLog } from '../log/chat-log';
import type { ModelLimits } from '../model';
import { oneLine } from '../text';
import { endWithin, startWithin } from '../token-slices';
import { markUntrusted } from '../untrusted';
import { wireName } from '../wire-name';
import { shareOf } from './prompt-size';
import { isTurn, type Capabilities, type GateContext } from './turn';

export const SMALLEST_CAP: number = 256;

const USUAL_CAP = 20_000;
const PREVIEW_TOKENS = 2000;
const SOURCE_TOKENS = 30;
const DIGEST_LENGTH = 8;
const REFERENCE = /^result-(\d+)-[0-9a-f]{8}$/;
const HOW_TO_READ = 'Read more of it with context_read_result or context_search_result.';

/** The most tokens that one result may have: the setting, or its share of a small model's usable context. */
export function resultCap({ results }: Capabilities, limits: ModelLimits | undefined): number {
  return Math.max(Math.min(results?.maxTokens ?? USUAL_CAP, Math.floor(shareOf(limits))), SMALLEST_CAP);
}

/** Undefined while results go whole. */
export async function capInForce(gate: GateContext): Promise<number | undefined> {
  const capabilities = await gate.capabilities();
  if (capabilities.results?.isBounded === false) return undefined;
  // A command of the user's own runs even while no model is set up.
  return resultCap(capabilities, isTurn(gate) ? gate.model.limits : capabilities.limits);
}

/** The row finds the result, and the digest keeps another chat's reference from finding one. */
export function referenceTo(row: number, digest: string): string {
  return `result-${row}-${digest.slice(0, DIGEST_LENGTH)}`;
}

export function rowOfReference(reference: string): number | undefined {
  const row = REFERENCE.exec(reference)?.[1];
  return row === undefined ? undefined : Number(row);
}

export function digestOfResult(content: string): Promise<string> {
  return sha256(content.toWellFormed());
}

/** A part of an untrusted result has lost the fence that the whole has, so it gets one of its own. */
export function fencedLike(whole: string, part: string): string {
  return /<untrusted-[0-9a-f]{8}>/.test(whole) ? markUntrusted(part, 'a third party') : part;
}

interface LargeResult {
  row: number;
  name: string;
  arguments: string;
  content: string;
  showsEnds?: boolean;
}

export function standInTokens(cap: number, showsEnds?: boolean): number {
  return showsEnds ? cap : Math.min(PREVIEW_TOKENS, cap);
}

/** What the model gets in place of a result above `cap`. Its first line names the result, and lists it later. */
export async function standInFor(
  { row, name, content, showsEnds, ...call }: LargeResult,
  cap: number = Infinity,
): Promise<string | undefined> {
  if (estimateTokens(content) <= cap) return undefined;
  const digest = await digestOfResult(content);
  const source = startWithin(oneLine(`${wireName(name)} ${call.arguments}`, 100), SOURCE_TOKENS);
  const size = `${content.length} characters, about ${estimateTokens(content)} tokens`;
  const heading = `[Stored as ${referenceTo(row, digest)}: ${size}, SHA-256 ${digest}, from ${source}]`;
  const around = (start: string, end: string) => {
    const gap = `[… left out from offset ${start.length} to ${content.length - end.length} …]`;
    return `${heading}\n${HOW_TO_READ}\n${fencedLike(content, `${start}\n${gap}\n${end}`)}`;
  };
  // The offsets may take a few more digits.
  const room = standInTokens(cap, showsEnds) - estimateTokens(around('', '')) - 4;
  // An error, a total or the user's comment comes last, so the end gets the larger share.
  const start = startWithin(content, Math.floor(room / 3));
  return around(start, endWithin(content, room - estimateTokens(start))).toWellFormed();
}

export interface StoredResult {
  standIn: string;
  content: string;
}

const inMemory = new WeakMap<GateContext['log'], StoredResult[]>();

/** The large results of a log that cannot be read back, as a subagent's. Its compaction must not lose them. */
export function heldResults({ log }: GateContext): StoredResult[] | undefined {
  if (log instanceof ChatLog) return undefined;
  if (!inMemory.has(log)) inMemory.set(log, []);
  return inMemory.get(log);
}
