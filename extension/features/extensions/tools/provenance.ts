import { contributions, displayNameOf, type Extension } from '../../../core/extensions';
import { isObject } from '../../../core/json';

/** As `vscode.lm.tools` lists it, which does not say whose it is. */
export interface ListedTool {
  name: string;
  description: string;
  inputSchema?: object;
}

/** Whose a tool is. One that only the allow-list lets through has no owner. */
export interface Offer extends ListedTool {
  owner?: { id: string; name: string };
}

export interface Hidden extends ListedTool {
  reason: string;
}

export interface Surroundings {
  extensions: Extension[];
  /** Outrigger’s own id. What it lends to others, the agent has already, under the gate’s own rules. */
  ownId: string;
  isWeb: boolean;
  /** The two settings, as the user wrote them. */
  allowlist: unknown;
  mcpServers: unknown;
}

const OPT_IN = 'To use it, add its name to outrigger.extensionToolAllowlist.';

/** A tool is offered when one extension declares it and VS Code lists it, or when the user allows it by name. */
export function sortTools(listed: ListedTool[], around: Surroundings): { offers: Offer[]; hidden: Hidden[] } {
  const allowed = new Set(Array.isArray(around.allowlist) ? around.allowlist : []);
  const all = declaredTools(around.extensions);
  const ownNames = new Set(all.filter(({ extension }) => extension.id === around.ownId).map(({ name }) => name));
  const declared = all.filter(({ name }) => !ownNames.has(name));
  const mirrors = mirrorPatterns(around.mcpServers);
  const offers: Offer[] = [];
  const hidden: Hidden[] = [];

  for (const { name, description, inputSchema } of listed.filter((each) => !ownNames.has(each.name))) {
    const tool = { name, description, inputSchema };
    const owners = declared.filter((each) => each.name === name).map(({ extension }) => extension);
    const [owner] = owners;
    if (mirrors.some((pattern) => pattern.test(name))) {
      // It is listed under its server already, so only someone who asked for it by name needs to hear of it.
      const reason = 'It is VS Code’s copy of a tool from outrigger.mcpServers, which Outrigger calls itself.';
      if (allowed.has(name)) hidden.push({ ...tool, reason });
    } else if (owner && owners.length === 1 && !name.startsWith('mcp_')) {
      if (canRun(owner, around.isWeb)) offers.push({ ...tool, owner: { id: owner.id, name: displayNameOf(owner) } });
      else hidden.push({ ...tool, reason: cannotRun(owner, around.isWeb) });
    } else if (allowed.has(name)) offers.push(tool);
    else hidden.push({ ...tool, reason: `${doubtAbout(name, owners)} ${OPT_IN}` });
  }

  const names = new Set(listed.map(({ name }) => name));
  for (const { extension, ...tool } of declared.filter(({ name }) => !names.has(name))) {
    const absent = `${extension.id} declares it, but VS Code has not registered it.`;
    hidden.push({ ...tool, reason: canRun(extension, around.isWeb) ? absent : cannotRun(extension, around.isWeb) });
  }
  return { offers, hidden };
}

/** The extensions that declare tools and can start on this host. */
export function toolProviders({ extensions, isWeb }: Surroundings): Extension[] {
  return extensions.filter((extension) => canRun(extension, isWeb) && declaredTools([extension]).length > 0);
}

function declaredTools(extensions: Extension[]): (ListedTool & { extension: Extension })[] {
  return extensions.flatMap((extension) => {
    const entries = contributions(extension, 'languageModelTools').filter(isObject);
    return [...new Map(entries.map(({ name, modelDescription }) => [name, modelDescription]))].flatMap(
      ([name, description]) =>
        typeof name === 'string'
          ? { name, description: typeof description === 'string' ? description : '', extension }
          : [],
    );
  });
}

function canRun({ manifest }: Extension, isWeb: boolean): boolean {
  return isObject(manifest) && Boolean(isWeb ? manifest.browser : manifest.main);
}

function cannotRun({ id }: Extension, isWeb: boolean): string {
  return `${id} has no "${isWeb ? 'browser' : 'main'}" entry point, so it cannot run here.`;
}

function doubtAbout(name: string, owners: Extension[]): string {
  if (name.startsWith('mcp_')) return 'It comes from one of VS Code’s own MCP servers.';
  if (owners.length > 1) return `${owners.map(({ id }) => id).join(' and ')} each declare it.`;
  return 'No extension beside Outrigger declares it, so it may work only in VS Code’s own chat.';
}

/** VS Code names a server's tools after the start of its label, with a number if that start is taken. */
function mirrorPatterns(servers: unknown): RegExp[] {
  return (Array.isArray(servers) ? servers : []).filter(isObject).flatMap(({ name, enabled }) => {
    if (typeof name !== 'string' || enabled === false) return [];
    const start = name.toLowerCase().replace(/[^a-z0-9_.-]+/g, '_');
    return new RegExp(`^mcp_${start.slice(0, 13).replaceAll('.', '[._]')}\\d*_`);
  });
}
