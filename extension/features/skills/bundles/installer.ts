import { pinOf, type Bundle, type BundleSource, type Replaced } from '../../../../shared/bundles';
import type { BundlePreview, Seen } from '../../../../shared/contract/bundles';
import { parseApiUrl, type FindSignIn } from '../../../core/github';
import { sha256 } from '../../../core/hash';
import { describeBundle, obstacleTo } from './describe';
import { download } from './download';
import { quoted } from './paths';
import { parseSource, type SourceInput } from './source';
import { Staging, type Plan } from './staging';
import type { BundleStore } from './store';

/** Where a bundle is. The server is fixed with it, so that what is fetched is what was approved. */
export interface Place {
  api: URL;
  source: BundleSource;
}

/** What the tools and the dialog both do. It asks nobody: that is their part. */
export class Installer {
  readonly staging: Staging = new Staging();

  constructor(
    private readonly store: BundleStore,
    private readonly host: { apiUrl(): string; findSignIn: FindSignIn; onChange(): void },
  ) {}

  locate(input: SourceInput): Place {
    const api = parseApiUrl(this.host.apiUrl());
    return { api, source: parseSource(input, api) };
  }

  async trace({ api, source }: Place, signal: AbortSignal): Promise<Plan> {
    const downloaded = await download(api, source, signal, this.host.findSignIn);
    const bundle = await describeBundle(downloaded, source, api.host);
    const id = (await sha256(`${api.host} ${pinOf(source)} ${bundle.digest}`)).slice(0, 16);
    return { id, bundle, files: downloaded.files };
  }

  /** The plan would replace the bundle that `updates` names, or else one of its own name. */
  async preview(place: Place, signal: AbortSignal, updates?: string): Promise<BundlePreview> {
    const plan = await this.trace(place, signal);
    const { id, bundle } = plan;
    const obstacle = obstacleTo(bundle);
    if (obstacle) throw new Error(obstacle);
    const installed = await this.store.installed();
    const before =
      updates === undefined ? installed.find(({ name }) => name === bundle.name) : named(installed, updates);
    // Throws now what the install would throw.
    withBundle(installed, bundle, before);
    signal.throwIfAborted();
    this.staging.add(plan);
    return { planId: id, bundle, replaced: before && identityOf(before) };
  }

  /** Throws unless the plan can be installed now, in place of the bundle `name` if given. Returns what it replaces. */
  async check({ bundle }: Plan, name?: string): Promise<Replaced | undefined> {
    const installed = await this.store.installed();
    const before = name === undefined ? undefined : identityOf(named(installed, name));
    withBundle(installed, bundle, before);
    return before;
  }

  async find(name: string): Promise<Bundle> {
    return named(await this.store.installed(), name);
  }

  async install(plan: Plan, replaces?: Seen, signal?: AbortSignal): Promise<void> {
    await this.store.update((installed) => withBundle(installed, plan.bundle, replaces), plan, signal);
    this.staging.remove(plan.id);
    this.host.onChange();
  }

  async uninstall(seen: Seen): Promise<void> {
    await this.store.update((installed) => installed.toSpliced(positionOf(installed, seen), 1));
    this.host.onChange();
  }
}

/** An update keeps its place, and so its precedence. */
function withBundle(installed: Bundle[], bundle: Bundle, replaces?: Seen): Bundle[] {
  const position = replaces ? positionOf(installed, replaces) : installed.length;
  const holder = installed.find(({ name }, at) => name === bundle.name && at !== position);
  if (!holder) return installed.toSpliced(position, 1, bundle);
  throw new Error(`A bundle named ${holder.name} is already installed, from ${pinOf(holder.source)}. Update that one.`);
}

function positionOf(installed: Bundle[], { name, digest }: Seen): number {
  const position = installed.findIndex((bundle) => bundle.name === name && bundle.digest === digest);
  if (position < 0) throw new Error(`${name} was updated or uninstalled meanwhile, so nothing was changed.`);
  return position;
}

function named(installed: Bundle[], name: string): Bundle {
  const bundle = installed.find((each) => each.name === name);
  if (bundle) return bundle;
  const names = installed.map((each) => each.name).join(', ') || 'none';
  throw new Error(`No bundle named ${quoted(name)} is installed. Installed: ${names}.`);
}

function identityOf({ name, version, source, digest }: Bundle): Replaced {
  return { name, version, source, digest };
}
