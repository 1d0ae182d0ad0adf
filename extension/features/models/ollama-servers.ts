import { isLoopback } from '../../providers/endpoint';
import type { OllamaServers } from '../../providers/ollama/servers';
import type { Connection } from '../../providers/provider';
import { inTime, keyOf, localServersIn, parseDiscoveredId } from './discovery';
import type { ModelHost } from './host';
import type { Models } from './models';
import { isNamed, readProfiles } from './profiles';
import { addProfile } from './provider-form';
import { isOverSsh, isSameServer, notConnected, serverName, sshHostOf, type Server } from './server';

/** Those that a profile names, that a tunnel reaches, or that `outrigger.localServers` expects on this machine. */
export function ollamaServers(models: Models, host: ModelHost): OllamaServers {
  function all(): Server[] {
    const known = models.servers();
    const expected = localServersIn(host.settings().localServers).map(({ server }) => server);
    return [...known, ...expected].filter(
      (server, index, servers) =>
        server.provider === 'ollama' && servers.findIndex((other) => isSameServer(other, server)) === index,
    );
  }

  function at(endpoint: string): Server {
    const server = all().find((candidate) => candidate.endpoint === endpoint);
    if (server) return server;
    if (isOverSsh({ endpoint })) throw notConnected({ provider: 'ollama', endpoint });
    throw new Error('This Ollama server is no longer in the settings.');
  }

  async function connect(endpoint: string): Promise<Connection> {
    const key = await models.keyFor(at(endpoint));
    return { ...at(endpoint), key };
  }

  return {
    connect,
    list(first) {
      const listed = all().map((server) => ({
        id: server.endpoint,
        name: nameOf(server),
        hardware: server.tunnel?.hardware,
      }));
      if (!first) return listed;
      // A host that has dropped keeps its place, so that a pull cannot land on this machine instead.
      const leader = listed.find(({ id }) => id === first) ?? {
        id: first,
        name: `${sshHostOf(first)} (not connected)`,
      };
      return [leader, ...listed.filter((other) => other !== leader)];
    },

    async ask(endpoint, question) {
      const connection = await connect(endpoint);
      return inTime(connection, (signal) => question(connection, signal));
    },

    placeOf({ model }) {
      const profiles = readProfiles(host.settings());
      const id = model ?? profiles.defaultId;
      const profile = models.find(profiles, id);
      const named = profile ? undefined : parseDiscoveredId(id);
      if (named && isOverSsh(named)) return { server: named.endpoint, model: named.model };
      if (!profile || 'problem' in profile || profile.server.provider !== 'ollama') return undefined;
      return { server: profile.server.endpoint, model: profile.settings.model };
    },

    async adopt(endpoint, model) {
      const server = at(endpoint);
      const { usable } = readProfiles(host.settings());
      const own = usable.find((profile) => isSameServer(profile.server, server) && isNamed(profile, model));
      if (own) return own.id;
      if (models.servers().some((known) => isSameServer(known, server))) return keyOf({ server, settings: { model } });
      return addProfile(host, { provider: 'ollama', baseUrl: endpoint, headers: {}, model, makeDefault: false });
    },

    setDefault: (id) => host.saveUserSetting('defaultProfile', id),

    async refresh(endpoint) {
      // The picker shows why, if it fails.
      await Promise.allSettled(
        all().flatMap((server) => (server.endpoint === endpoint ? [models.listings.refresh(server)] : [])),
      );
      models.onChange();
    },
  };
}

function nameOf(server: Server): string {
  return !server.tunnel && isLoopback(server.endpoint) ? `This machine (${serverName(server)})` : serverName(server);
}
