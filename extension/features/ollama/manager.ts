import type { Selection } from '../../../shared/models';
import type { Destinations, Library } from '../../../shared/ollama';
import type { Chats } from '../../core/chat/chats';
import type { Views } from '../../core/views';
import { chooseAuto } from '../../providers/ollama/auto';
import { listInstalled, listTags } from '../../providers/ollama/installed';
import { deleteModel } from '../../providers/ollama/manage';
import { pickerEntries } from '../../providers/ollama/picker-entries';
import type { OllamaServers } from '../../providers/ollama/servers';
import { AUTO_MODEL } from '../../providers/provider';
import { isSameName } from './model-name';
import { Pulls, type Place } from './pulls';
import { withDetail } from './with-detail';

/** The host's side of the Models view. */
export class Manager {
  readonly pulls: Pulls;

  constructor(
    private readonly servers: OllamaServers,
    private readonly chats: Chats,
    views: Pick<Views, 'all'>,
  ) {
    this.pulls = new Pulls(servers, (pulls) => views.all().forEach((view) => view.notify('ollama/pulls', { pulls })));
  }

  async destinations(chatId: string): Promise<Destinations> {
    const inUse = this.servers.placeOf(await this.selectionOf(chatId))?.server;
    return { destinations: this.servers.list(inUse), pulls: this.pulls.list() };
  }

  async library(chatId: string, server: string): Promise<Library> {
    const models = await this.servers.ask(server, listInstalled).catch(withDetail);
    const nameIn = (selection: Selection) => {
      const place = this.servers.placeOf(selection);
      if (place?.server !== server) return undefined;
      return models.find(({ name }) => isSameName(name, place.model))?.name ?? place.model;
    };
    const standsFor = chooseAuto(models)?.name;
    return {
      models,
      auto: standsFor ? { name: AUTO_MODEL, standsFor } : undefined,
      inChat: nameIn(await this.selectionOf(chatId)),
      byDefault: nameIn({}),
    };
  }

  async choose({ server, model, chatId }: Place & { chatId?: string }): Promise<void> {
    const entries = pickerEntries(await this.servers.ask(server, listInstalled).catch(withDetail));
    const entry = entries.find((candidate) => candidate.model === model);
    if (!entry) throw new Error(`This server has no chat model named ${model}.`);
    const id = await this.servers.adopt(server, model);
    if (chatId) {
      const chat = await this.chats.get(chatId);
      await chat.select({
        model: id,
        effort: entry.efforts?.find((offered) => offered === chat.status.selection.effort),
      });
    } else {
      await this.servers.setDefault(id);
    }
    await this.servers.refresh(server);
  }

  async delete(place: Place): Promise<void> {
    const { server, model } = place;
    if (this.pulls.isRunning(place)) throw new Error(`${model} is being pulled. Cancel that first.`);
    const deleting = this.servers.ask(server, async (connection, signal) => {
      const isListed = (await listTags(connection, signal)).some(({ name }) => name === model);
      if (!isListed) throw new Error(`This server has no model named ${model}.`);
      await deleteModel(connection, model, signal);
    });
    await deleting.catch(withDetail);
    this.pulls.cancel(place);
    await this.servers.refresh(server);
  }

  private async selectionOf(chatId: string): Promise<Selection> {
    return (await this.chats.get(chatId)).status.selection;
  }
}
