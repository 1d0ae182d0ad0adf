/** A process that is ready to start. `env` is its whole environment. */
export interface Launch {
  program: string;
  args: string[];
  cwd: string;
  env: Record<string, string>;
}
