import type { AnyAuthMethod, ParsedKey } from 'ssh2';
import type { HostProfile } from '../../../shared/contract/remote';
import { unlessAborted } from '../../core/abort';
import { fingerprintCommand } from './host-key.node';
import { reachAgent, readKeyFile } from './identities.node';
import type { Keyring } from './keyring';
import { openLink, Refused, UntrustedKey, type Attempt, type Link } from './link.node';
import type { Questions } from './ports';
import { accountOf, addressOf } from './profiles';

const MAX_QUESTIONS = 3;
const KEPT = 'It is kept in VS Code’s secret storage';

export interface SignIn {
  profile: HostProfile;
  keyring: Keyring;
  questions: Questions;
  agentPath: string | undefined;
  signal: AbortSignal;
}

/** The user dismissed a question. */
export class Declined extends Error {}

/** Pins the host's key if it is new, and only then signs in. */
export async function signIn(parts: SignIn): Promise<Link> {
  const { profile, keyring, signal } = parts;
  const pin = keyring.pinOf(profile) ?? (await pinNewKey(parts));
  const attempt = (choose: Attempt['choose']) => openLink({ profile, pin, choose, signal });
  try {
    if (profile.auth === 'password') return await withPassword(parts, attempt);
    const { username } = profile;
    const method: AnyAuthMethod =
      profile.auth === 'agent'
        ? { type: 'agent', username, agent: await unlessAborted(reachAgent(parts.agentPath), signal) }
        : { type: 'publickey', username, key: await unlockKey(parts) };
    return await attempt((methods) => (methods.includes('publickey') ? method : undefined));
  } catch (error) {
    if (error instanceof Refused) throw new Error(describeRefusal(profile, error), { cause: error });
    if (error instanceof UntrustedKey) throw new Error(describeChange(profile, pin, error.hostKey), { cause: error });
    throw error;
  }
}

async function pinNewKey({ profile, keyring, questions, signal }: SignIn): Promise<string> {
  // With no pin, every key ends the connection.
  const outcome: unknown = await openLink({ profile, pin: undefined, choose: () => undefined, signal }).catch(
    (error: unknown) => error,
  );
  if (!(outcome instanceof UntrustedKey)) throw outcome;
  const { hostKey } = outcome;
  const title = `Is this the host key of ${addressOf(profile)}?`;
  const detail = [
    hostKey,
    `Compare it with what this prints on that machine:\n${fingerprintCommand(hostKey)}`,
    'Outrigger will remember this key and refuse any other. Chats with this host’s models are sent to it.',
  ].join('\n\n');
  if (!(await unlessAborted(questions.confirmHostKey({ title, detail, signal }), signal))) throw new Declined();
  // Another window may have pinned a key meanwhile, and a pin is never replaced.
  const pin = keyring.pinOf(profile) ?? hostKey;
  await keyring.pin(profile, pin);
  return pin;
}

async function unlockKey(parts: SignIn): Promise<ParsedKey> {
  const { profile, keyring } = parts;
  const file = await readKeyFile(profile.keyFile!);
  const known = file.unlock() ?? file.unlock(await keyring.secretOf(profile));
  if (known) return known;
  for (let asked = 0; asked < MAX_QUESTIONS; asked++) {
    const detail = `${asked > 0 ? 'That did not unlock the key. ' : ''}${KEPT}, and never sent anywhere.`;
    const passphrase = await ask(parts, `Passphrase for ${profile.keyFile}`, detail);
    const key = file.unlock(passphrase);
    if (!key) continue;
    await keyring.storeSecret(profile, passphrase);
    return key;
  }
  throw new Error(`The key file ${profile.keyFile} is encrypted, and the passphrase did not unlock it.`);
}

/** With none stored, the first attempt sends none: nobody should type one for a host that cannot take it. */
async function withPassword(parts: SignIn, attempt: (choose: Attempt['choose']) => Promise<Link>): Promise<Link> {
  const { profile, keyring } = parts;
  let password = await keyring.secretOf(profile);
  for (let asked = 0; ; asked++) {
    const exchange = { wantsMore: false };
    try {
      const link = await attempt((methods) => passwordMethod(profile.username, password, methods, exchange));
      if (asked > 0) await keyring.storeSecret(profile, password!);
      return link;
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (exchange.wantsMore) throw new Refused(error.methods, true);
      if (error.wantsSecondStep || !takesPasswords(error.methods) || asked === MAX_QUESTIONS) throw error;
    }
    await keyring.forgetSecret(profile);
    const detail = `${password ? 'The host refused the last one. ' : ''}${KEPT}, and sent only to this host.`;
    password = await ask(parts, `Password for ${accountOf(profile)}`, detail);
  }
}

function passwordMethod(
  username: string,
  password: string | undefined,
  methods: string[],
  exchange: { wantsMore: boolean },
): AnyAuthMethod | undefined {
  if (password === undefined || !takesPasswords(methods)) return undefined;
  if (methods.includes('password')) return { type: 'password', username, password };
  let hasAnswered = false;
  return {
    type: 'keyboard-interactive',
    username,
    // The password answers one hidden question, and no other.
    prompt(_name, _instructions, _language, prompts, finish) {
      exchange.wantsMore ||= hasAnswered || prompts.length > 1 || Boolean(prompts[0]?.echo);
      hasAnswered = true;
      finish(prompts.map(() => (exchange.wantsMore ? '' : password)));
    },
  };
}

function takesPasswords(methods: string[]): boolean {
  return methods.includes('password') || methods.includes('keyboard-interactive');
}

async function ask({ questions, signal }: SignIn, title: string, detail: string): Promise<string> {
  signal.throwIfAborted();
  const secret = await unlessAborted(questions.askSecret({ title, detail, signal }), signal);
  if (!secret) throw new Declined();
  return secret;
}

function describeRefusal(profile: HostProfile, { methods, wantsSecondStep }: Refused): string {
  const { auth, username, keyFile } = profile;
  const server = addressOf(profile);
  if (wantsSecondStep) return `${server} wants a second step, such as a one-time code, which Outrigger cannot give.`;
  if (auth === 'password') {
    return takesPasswords(methods)
      ? `${server} refused the password of ${username}.`
      : `${server} takes no passwords. Sign in with a key file or the SSH agent.`;
  }
  if (!methods.includes('publickey')) return `${server} takes no keys. Sign in with a password.`;
  const what = auth === 'agent' ? 'every key of the SSH agent' : `the key ${keyFile}`;
  return `${server} refused ${what} for ${username}. Check the user, and their authorized_keys there.`;
}

function describeChange(profile: HostProfile, pin: string, hostKey: string): string {
  return [
    `The host key of ${addressOf(profile)} has changed, so Outrigger did not sign in. Another machine may be posing as it.`,
    `Pinned: ${pin}`,
    `Offered: ${hostKey}`,
    'If you know that its key was replaced, edit the host and choose Forget host key.',
  ].join('\n');
}
