import type { Feature } from '../../../core/feature';

/** For a host that cannot start a process. */
export const noProcessesFeature: Feature = {
  handlers: { 'processes/list': () => [] },
  commands: {
    'outrigger.showTerminal': () => {
      throw new Error('Outrigger has no terminal here, because it runs in the browser. Use the desktop or a remote.');
    },
  },
};
