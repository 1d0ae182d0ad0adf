import { counted } from '../../../shared/amounts';
import type { Remedy } from '../../../shared/notices';
import { hasServer, isEmbedded, type Selection } from '../../../shared/models';
import { describeFailure, Failure } from '../../core/failure';
import type { Finding, HealthAction, HealthCheck } from '../../core/health';
import { redact } from '../../core/redact';
import { chatUrl } from '../../providers/endpoint';
import { ServerFailure, Unreachable } from '../../providers/http/failures';
import { networkFix, SILENCE_FIX } from '../../providers/http/network-fix';
import { OriginRefused } from '../../providers/origin-refused';
import { AUTO_MODEL, type ListedModel } from '../../providers/provider';
import type { ModelHost } from './host';
import type { Models } from './models';
import { isNamed, readProfiles, type Profile } from './profiles';
import { isSameServer, needsKey, serverName, type Server } from './server';

const OPEN_PROFILES: HealthAction = { label: 'Open profiles', setting: 'outrigger.profiles' };
const CHOOSE_MODEL: HealthAction = { label: 'Choose model', dialog: 'models' };
const CORRECT_PROFILE = 'Correct it in outrigger.profiles.';
const WRONG_ADDRESS =
  'Correct the profile’s baseUrl, which usually ends in /v1, and check that its provider is the protocol that this server speaks.';

/** The chat's model, each broken profile, and each server. A server is asked only for its list of models. */
export function modelChecks(host: ModelHost, models: Models, selection: Selection): HealthCheck[] {
  const { all, usable, problems } = readProfiles(host.settings());
  const chosen = chosenBy(models, selection);
  const inUse = [...usable.filter(({ source }) => source === 'profile'), ...('server' in chosen ? [chosen] : [])];
  const mistakes = [
    ...problems.map((problem) => ['Profiles', problem] as const),
    ...all.flatMap((profile) => ('problem' in profile ? [[`Profile ${profile.id}`, profile.problem] as const] : [])),
  ];
  const checks: Omit<HealthCheck, 'section'>[] = [
    { name: 'Chat’s profile', run: () => ('server' in chosen ? describeChosen(chosen) : chosen) },
    ...mistakes.map(([name, summary]) => ({
      name,
      run: (): Finding => ({ state: 'failed', summary, fix: CORRECT_PROFILE, action: OPEN_PROFILES }),
    })),
    ...models.servers().flatMap((server) => {
      const profiles = inUse.filter((profile) => isSameServer(profile.server, server));
      // Asking for VS Code's models would wake other extensions for nothing.
      if (!hasServer(server.provider) && profiles.length === 0) return [];
      const run = (signal: AbortSignal) => checkServer(host, models, { server, profiles }, signal);
      return [{ name: serverName(server), address: shownAddress(server), fallbackFix: SILENCE_FIX, run }];
    }),
  ];
  return checks.map((check) => ({ section: 'Models', ...check }));
}

function chosenBy(models: Models, selection: Selection): Profile | Finding {
  try {
    return models.profileFor(selection);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const { detail = '', remedy } = error.options;
    return remedy === 'open-settings'
      ? { state: 'failed', summary: error.message, fix: CORRECT_PROFILE, action: OPEN_PROFILES }
      : { state: 'failed', summary: error.message, fix: detail, action: CHOOSE_MODEL };
  }
}

function describeChosen({ label, server }: Profile): Finding {
  const place = isEmbedded(server.provider) ? 'runs in this window' : `uses ${serverName(server)}, checked below`;
  return { state: 'passed', summary: `${label} is set up. It ${place}.` };
}

/** Where chat requests really go. */
function shownAddress(server: Server): string | undefined {
  return withoutQueryValues(chatUrl(server.provider, server.tunnel?.address ?? server.endpoint), server) || undefined;
}

/** A gateway may take a credential in its query under any name. Shorter values are versions and switches. */
function withoutQueryValues(text: string, { endpoint }: Server): string {
  const pairs = endpoint.split('?')[1]?.split('&') ?? [];
  const written = pairs.filter((pair) => !pair.startsWith('api-version=')).map((pair) => pair.replace(/^[^=]*=/, ''));
  const values = written.flatMap((value) => [value, new URLSearchParams(`=${value}`).get('') ?? '']);
  return redact(
    text,
    values.filter(({ length }) => length >= 6),
  );
}

interface Subject {
  server: Server;
  /** The user's own and the chat's. None for a built-in server that they may never have meant to use. */
  profiles: Profile[];
}

async function checkServer(host: ModelHost, models: Models, subject: Subject, signal: AbortSignal): Promise<Finding> {
  const { server, profiles } = subject;
  const setKey: HealthAction = { label: 'Set key', run: async () => (await models.keys.ask(server)) !== undefined };
  try {
    const key = await models.keys.current(server);
    if (key === undefined && needsKey(server) && !server.tunnel) {
      return profiles.length === 0
        ? { state: 'inapplicable', summary: 'It has no key and is not in use, so it was not contacted.' }
        : { state: 'failed', summary: 'It has no API key, so it was not contacted.', fix: 'Set one.', action: setKey };
    }
    const provider = await host.providers[server.provider]();
    const listed = await provider.listModels({ ...server, key: key || undefined }, signal);
    return judgeList(listed, subject, Boolean(key));
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return { state: 'failed', ...explain(error, server, setKey) };
  }
}

function judgeList(listed: ListedModel[], { server, profiles }: Subject, hasKey: boolean): Finding {
  const summary = `It lists ${counted(listed.length, 'model')}${hasKey ? ', asked with your key' : ''}.`;
  const absent = profiles.filter(
    (profile) => profile.settings.model !== AUTO_MODEL && !listed.some(({ model }) => isNamed(profile, model)),
  );
  const names = [...new Set(absent.map(({ settings }) => settings.model))].join(', ');
  if (!names) return { state: 'passed', summary };
  const lacking = `${summary} Not among them: ${names}.`;
  if (server.provider === 'ollama') {
    const action = { label: 'Open Ollama models', dialog: 'ollama' };
    return { state: 'failed', summary: lacking, fix: 'Pull it, or correct the profile’s model.', action };
  }
  if (server.provider === 'vscode-lm') {
    const fix = 'Enable the extension that offers it, and sign in there. Or choose another model.';
    return { state: 'failed', summary: lacking, fix, action: CHOOSE_MODEL };
  }
  return { state: 'passed', summary: `${lacking} Some servers answer to names that they do not list.` };
}

function explain(
  failure: Failure,
  server: Server,
  setKey: HealthAction,
): { summary: string; fix: string; action?: HealthAction } {
  const { detail = '', remedy, transient } = failure.options;
  const summary = withoutQueryValues(describeFailure(failure), server);
  const isInBrowser = failure instanceof Unreachable && 'WorkerGlobalScope' in globalThis;
  // These details are the fix already.
  if (failure instanceof OriginRefused) return { summary: failure.message, fix: detail };
  if (isInBrowser) return { summary: failure.message, fix: `${detail} ${browserFix(server, remedy)}`.trim() };
  const known = networkFix(summary, server.tunnel?.address ?? server.endpoint);
  if (known) return { summary, fix: known };
  if (failure instanceof Unreachable) return { summary, fix: SILENCE_FIX };
  if (remedy === 'connect') {
    return { summary, fix: 'Set a key that this server accepts, and that may list its models.', action: setKey };
  }
  if (failure instanceof ServerFailure && [404, 405].includes(failure.status ?? 0)) {
    const fix = `${WRONG_ADDRESS} A server that has no list of models fails here, but may still chat.`;
    return { summary, fix, action: OPEN_PROFILES };
  }
  if (remedy === 'open-settings') return { summary, fix: WRONG_ADDRESS, action: OPEN_PROFILES };
  return {
    summary,
    fix: transient ? 'Wait a little, and check again.' : 'See the server’s log, or your account there.',
  };
}

function browserFix({ provider, endpoint }: Server, remedy: Remedy | undefined): string {
  if (remedy === 'open-settings') return '';
  const cors = `It must allow the origin ${globalThis.origin}, and the headers Authorization and Content-Type.`;
  const certificate = 'If the browser does not trust its certificate, opening the address in a tab will say so.';
  return [provider !== 'ollama' && cors, endpoint.startsWith('https:') && certificate].filter(Boolean).join(' ');
}
