import { attachmentRequests, type Target } from '../../../shared/contract/attachments';
import type { Feature } from '../../core/feature';
import type { View } from '../../core/views';
import type { Requests, Service } from './service';

export function offer(view: View, targets: Target[]): Promise<void> {
  return view.reveal('attachments/offered', { targets });
}

/** What the user sends along with a message. */
export function attachmentsFeature(create: () => Promise<Service>): Feature {
  let service: Promise<Service> | undefined;
  const load = () => (service ??= create());
  const names = Object.keys(attachmentRequests) as (keyof Requests)[];
  return {
    handlers: Object.fromEntries(
      names.map((name) => [name, async (params: never) => (await load())[name](params, undefined)]),
    ),
    contextSources: [async (query) => (query.attachments.length > 0 ? (await load()).items(query) : [])],
    slashCommands: [
      {
        name: 'attach',
        description: 'Attach a file, a folder or more',
        argumentHint: '[path]',
        run: ({ text, view }) =>
          text.trim() ? offer(view, [{ path: text.trim() }]) : view.notify('view/open-dialog', { name: 'attach' }),
      },
      {
        name: 'detach',
        description: 'Remove one attachment, or all',
        argumentHint: '[name]',
        run: ({ text, view }) => view.notify('attachments/detach', { name: text.trim() }),
      },
    ],
  };
}
