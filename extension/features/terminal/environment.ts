/** The editor's own variables. They would turn Electron programs into Node, or lend a command the editor's sockets. */
const EDITOR_VARIABLE =
  /^(VSCODE_|ELECTRON_|CODE_SERVER_|CHROME_(DESKTOP|CRASHPAD_)|APPLICATION_INSIGHTS_|NODE_(CHANNEL_|UNIQUE_ID|EXEC_PATH)|ORIGINAL_XDG_)/i;

/** Nobody can press a key, so nothing may wait for one. */
const UNATTENDED = {
  CI: 'true',
  TERM: 'dumb',
  NO_COLOR: '1',
  PAGER: 'cat',
  MANPAGER: 'cat',
  GIT_PAGER: 'cat',
  GH_PAGER: 'cat',
  AWS_PAGER: '',
  SYSTEMD_PAGER: '',
  EDITOR: 'false',
  VISUAL: 'false',
  GIT_EDITOR: 'true',
  GIT_SEQUENCE_EDITOR: 'false',
  GIT_TERMINAL_PROMPT: '0',
  GIT_ASKPASS: '',
  GCM_INTERACTIVE: 'never',
  GH_PROMPT_DISABLED: '1',
  SSH_ASKPASS_REQUIRE: 'never',
  // Without a terminal, npx would otherwise install and run any package that is missing.
  npm_config_yes: 'false',
  npm_config_fund: 'false',
  npm_config_update_notifier: 'false',
  COREPACK_ENABLE_DOWNLOAD_PROMPT: '0',
  PIP_NO_INPUT: '1',
  PIP_DISABLE_PIP_VERSION_CHECK: '1',
  PYTHONUNBUFFERED: '1',
  PYTHONIOENCODING: 'utf-8',
  DEBIAN_FRONTEND: 'noninteractive',
  // Otherwise cmd would prefer a repository's `git.cmd` to Git.
  NoDefaultCurrentDirectoryInExePath: '1',
};

/** Names are compared in any case, as Windows and npm do. */
const REPLACED = new Set(
  [...Object.keys(UNATTENDED), 'FORCE_COLOR', 'PWD', 'OLDPWD'].map((name) => name.toUpperCase()),
);

export function commandEnvironment(host: Record<string, string | undefined>): Record<string, string> {
  const env: Record<string, string> = {};
  for (const [name, value] of Object.entries(host)) {
    if (value !== undefined && !EDITOR_VARIABLE.test(name) && !REPLACED.has(name.toUpperCase())) env[name] = value;
  }
  return { ...env, ...UNATTENDED };
}
