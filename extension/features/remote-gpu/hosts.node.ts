import type { HostProfile, RemoteHost, RemoteHostList } from '../../../shared/contract/remote';
import { messageOf } from '../../../shared/errors';
import { Serial } from '../../core/serial';
import type { Connection } from '../../providers/provider';
import { watchGpus, type GpuReading } from './gpu-watch.node';
import { describeGpu, summarizeGpus } from './gpus';
import { Keyring } from './keyring';
import type { Link } from './link.node';
import type { Questions, RemoteEditor } from './ports';
import { endpointOf, parseProfile, readProfiles, withoutProfile, withProfile } from './profiles';
import { Declined, signIn } from './sign-in.node';
import { checkOllama, openTunnel, type Tunnel } from './tunnel.node';

/** The last connection to a host, from the attempt to its end. */
interface Session extends Pick<RemoteHost, 'profile' | 'state' | 'problem'> {
  ending: AbortController;
  attempt?: Promise<void>;
  tunnel?: Tunnel;
  reading?: GpuReading;
}

/** The user's hosts, and this window's connections to them. Only `connect` contacts one. */
export class RemoteHosts {
  private readonly keyring: Keyring;
  private readonly sessions = new Map<string, Session>();
  private readonly tunnels = new Map<string, Promise<Tunnel>>();
  private readonly writes = new Serial();
  /** The editor shows one question at a time, and a second would dismiss the first. */
  private readonly questions = new Serial();

  constructor(private readonly editor: RemoteEditor) {
    this.keyring = new Keyring(editor.memory, editor.secrets);
  }

  list(): RemoteHostList {
    const { profiles, problems } = readProfiles(this.editor.readSetting());
    const hosts = profiles.map((profile): RemoteHost => {
      const { state = 'disconnected', problem, reading } = this.sessions.get(profile.id) ?? {};
      const hardware = reading?.problem ? [reading.problem] : (reading?.gpus.map(describeGpu) ?? []);
      return { profile, state, problem, hardware, hostKey: this.keyring.pinOf(profile) };
    });
    return { hosts, problems };
  }

  /** The id of the host that the user typed, in any case. */
  idNamed(name: string): string {
    const { profiles, problems } = readProfiles(this.editor.readSetting());
    const ids = profiles.map(({ id }) => id);
    const found = ids.includes(name) ? name : ids.find((id) => id.toLowerCase() === name.toLowerCase());
    if (found) return found;
    throw new Error([`No remote host is named "${name}". Send /remote to see them all.`, ...problems].join('\n'));
  }

  /** Tells how it went. `disconnected` with no problem means that the user gave up. */
  async connect(id: string): Promise<Pick<RemoteHost, 'state' | 'problem'>> {
    let session = this.sessions.get(id);
    if (!session || session.state === 'disconnected') {
      session = { profile: this.profileOf(id), state: 'connecting', ending: new AbortController() };
      this.sessions.set(id, session);
      this.showList();
      session.attempt = this.open(session);
    }
    await session.attempt;
    return { state: session.state, problem: session.problem };
  }

  disconnect(id: string): void {
    const session = this.sessions.get(id);
    if (session) this.end(session);
  }

  async save(entry: unknown, replaces?: string): Promise<void> {
    const profile = parseProfile(entry);
    await this.rewrite((setting) => withProfile(setting, profile, replaces));
  }

  remove(id: string): Promise<void> {
    return this.rewrite((setting) => withoutProfile(setting, id));
  }

  /** Ends every connection that relied on the key. */
  async forgetKey(id: string): Promise<void> {
    const profile = this.profileOf(id);
    this.endWhere(({ host, port }) => host === profile.host && port === profile.port);
    await this.keyring.forgetPin(profile);
    this.showList();
  }

  /** Ends the connections whose profiles have changed or gone. */
  followSetting(): void {
    const current = new Set(this.profiles().map((profile) => JSON.stringify(profile)));
    this.endWhere((profile) => !current.has(JSON.stringify(profile)));
    this.showList();
  }

  dispose(): void {
    for (const { ending } of this.sessions.values()) ending.abort();
    for (const tunnel of this.tunnels.values()) void tunnel.then(({ close }) => close());
  }

  private async open(session: Session): Promise<void> {
    const { profile, ending } = session;
    const { signal } = ending;
    try {
      const questions = this.questionsFor(session);
      const link = await signIn({
        profile,
        questions,
        signal,
        keyring: this.keyring,
        agentPath: this.editor.agentPath,
      });
      void link.ended.then((cause) => this.lose(session, cause));
      await checkOllama(link, profile);
      const tunnel = await this.tunnelFor(profile);
      signal.throwIfAborted();
      tunnel.leadTo(link);
      Object.assign(session, { tunnel, state: 'connected' });
      this.publish({ modelsChanged: true });
      this.watch(session, link);
    } catch (error) {
      this.end(session, error instanceof Declined ? undefined : messageOf(error));
    }
  }

  private watch(session: Session, link: Link): void {
    void watchGpus(link, session.ending.signal, (reading) => {
      const isNews = reading.gpus.length > 0 && !session.reading;
      session.reading = reading;
      this.publish({ modelsChanged: isNews });
    });
  }

  private lose(session: Session, cause: string): void {
    if (session.ending.signal.aborted) return;
    const { profile, state } = session;
    const message = `The connection to ${profile.id} was lost, and its models are unavailable. ${cause}`;
    this.end(session, message);
    if (state === 'connected') this.editor.onDrop(profile.id, message);
  }

  private end(session: Session, problem?: string): void {
    if (session.ending.signal.aborted) return;
    const { tunnel } = session;
    Object.assign(session, { state: 'disconnected', problem, tunnel: undefined, reading: undefined });
    tunnel?.leadTo(undefined);
    session.ending.abort();
    this.publish({ modelsChanged: Boolean(tunnel) });
  }

  /** Their last problems go as well. */
  private endWhere(matches: (profile: HostProfile) => boolean): void {
    for (const [id, session] of this.sessions) {
      if (!matches(session.profile)) continue;
      this.sessions.delete(id);
      this.end(session);
    }
  }

  private rewrite(change: (setting: unknown) => unknown[]): Promise<void> {
    return this.writes.run(async () => {
      const before = this.profiles();
      const entries = change(this.editor.readSetting());
      await this.editor.writeSetting(entries);
      this.followSetting();
      const { profiles: after } = readProfiles(entries);
      for (const profile of before) await this.keyring.forgetSecret(profile, after);
    });
  }

  private tunnelFor(profile: HostProfile): Promise<Tunnel> {
    // An address never comes to lead to another server.
    const key = JSON.stringify([profile.id, endpointOf(profile)]);
    const tunnel = this.tunnels.get(key) ?? openTunnel(profile);
    this.tunnels.set(key, tunnel);
    tunnel.catch(() => this.tunnels.delete(key));
    return tunnel;
  }

  private questionsFor(session: Session): Questions {
    const { signal } = session.ending;
    const show = (state: Session['state']) => {
      signal.throwIfAborted();
      session.state = state;
      this.showList();
    };
    const put = <Answer>(question: () => PromiseLike<Answer>) =>
      this.questions.run(async () => {
        show('asking');
        const answer = await question();
        show('connecting');
        return answer;
      });
    return {
      confirmHostKey: (question) => put(() => this.editor.confirmHostKey(question)),
      askSecret: (question) => put(() => this.editor.askSecret(question)),
    };
  }

  private publish({ modelsChanged }: { modelsChanged: boolean }): void {
    this.editor.setTunnelled([...this.sessions.values()].flatMap(serversOf));
    if (modelsChanged) this.editor.onModelsChanged();
    this.showList();
  }

  private showList(): void {
    this.editor.onListChanged(this.list());
  }

  private profiles(): HostProfile[] {
    return readProfiles(this.editor.readSetting()).profiles;
  }

  private profileOf(id: string): HostProfile {
    const profile = this.profiles().find((candidate) => candidate.id === id);
    if (!profile) throw new Error(`The remote host "${id}" is no longer in the settings.`);
    return profile;
  }
}

function serversOf({ profile, tunnel, reading }: Session): Connection[] {
  if (!tunnel) return [];
  const way = { address: tunnel.address, name: profile.id, hardware: summarizeGpus(reading?.gpus ?? []) };
  return [{ provider: 'ollama', endpoint: endpointOf(profile), headers: {}, tunnel: way }];
}
