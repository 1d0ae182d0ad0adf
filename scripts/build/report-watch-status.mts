import type { Plugin } from 'vite';

/** In watch mode, says when every bundle is done. The F5 task in .vscode/tasks.json waits for these lines. */
export function reportWatchStatus(): Plugin {
  const building = new Set<string>();
  let firstRound = true;
  const finish = (name: string): void => {
    if (building.delete(name) && building.size === 0) console.log('[watch] finished');
  };

  return {
    name: 'report-watch-status',
    apply: (config) => Boolean(config.build?.watch),
    buildStart() {
      if (building.size === 0) console.log('[watch] started');
      const names = firstRound
        ? Object.keys(this.environment.getTopLevelConfig().environments)
        : [this.environment.name];
      for (const name of names) building.add(name);
      firstRound = false;
    },
    buildEnd(error) {
      if (error) finish(this.environment.name);
    },
    writeBundle() {
      finish(this.environment.name);
    },
  };
}
