const words = (text: string) => text.trim().split(/\s*,\s*/);

/** Hidden, below the home folder. */
export const IN_HOME: string[] = words(`
  .ssh, .gnupg, .pki, .password-store, .netrc, .authinfo, .git-credentials, .git-credential-cache, .Xauthority, .env,
  .aws, .azure, .kube, .docker, .oci, .aliyun, .boto, .s3cfg, .gsutil, .databrickscfg, .vault-token, .terraformrc,
  .terraform.d/credentials.tfrc.json, .pulumi/credentials.json, .fly/config.yml, .wrangler/config, .minikube, .kaggle,
  .pypirc, .gem/credentials, .cargo/credentials, .cargo/credentials.toml, .composer/auth.json, .ivy2/.credentials,
  .m2/settings-security.xml, .subversion/auth, .pgpass, .my.cnf, .mylogin.cnf, .huggingface, .cache/huggingface/token,
  .cache/huggingface/stored_tokens, .ollama/id_ed25519, .claude, .claude.json, .codex, .gemini, .continue,
  .bash_history, .zsh_history, .zsh_sessions, .python_history, .node_repl_history, .psql_history, .mysql_history,
  .local/share/fish/fish_history, .local/share/keyrings, .local/share/kwalletd, .local/share/code-server,
  .mozilla, .thunderbird, .librewolf, .var/app, snap/firefox, snap/chromium,
  .vscode, .vscode-insiders, .vscode-oss, .vscode-server, .vscode-server-insiders, .vscode-remote, .cursor-server,
  Library/Keychains, Library/Cookies, Library/Safari, Library/Mail, Library/Messages, Library/Containers,
  Library/Group Containers
`);

/** Hidden, below `~/.config`, `XDG_CONFIG_HOME` and `~/Library/Application Support`. */
export const IN_SETTINGS: string[] = words(`
  gcloud, gh, hub, glab-cli, github-copilot, git/credentials, doctl, hcloud, heroku, netlify, com.vercel.cli, .wrangler,
  configstore, rclone, sops, op, 1Password, Bitwarden, Bitwarden CLI, containers/auth.json, helm/registry, stripe,
  composer/auth.json, pypoetry/auth.toml, google-chrome, google-chrome-beta, google-chrome-unstable, Google/Chrome,
  chromium, Chromium, BraveSoftware, microsoft-edge, Microsoft Edge, vivaldi, opera, Arc, mozilla, Firefox, Slack,
  discord, Signal, Code, Code - Insiders, Code - OSS, VSCodium, Cursor, code-server
`);

/** Hidden. Only root could read most of them. */
export const IN_SYSTEM: string[] = words(`
  /etc/shadow, /etc/shadow-, /etc/gshadow, /etc/gshadow-, /etc/krb5.keytab, /etc/ssl/private, /etc/pki/tls/private,
  /etc/ssh/ssh_host_rsa_key, /etc/ssh/ssh_host_ecdsa_key, /etc/ssh/ssh_host_ed25519_key, /etc/letsencrypt,
  /etc/wireguard, /etc/NetworkManager/system-connections, /etc/kubernetes, /etc/rancher, /etc/apt/auth.conf,
  /etc/apt/auth.conf.d, /var/lib/docker, /var/lib/kubelet
`);

/** Variables that move a hidden place. */
export const NAMED_BY: string[] = words(`
  GNUPGHOME, NETRC, KUBECONFIG, DOCKER_CONFIG, AWS_SHARED_CREDENTIALS_FILE, AWS_WEB_IDENTITY_TOKEN_FILE, XAUTHORITY,
  AZURE_CONFIG_DIR, CLOUDSDK_CONFIG, GOOGLE_APPLICATION_CREDENTIALS, GH_CONFIG_DIR, PASSWORD_STORE_DIR, SSH_AUTH_SOCK
`);

/** Settings below the home folder that tools need, shown without their logins. */
export const WITH_LOGINS: string[] = words(`
  .npmrc, .yarnrc, .yarnrc.yml, .bunfig.toml, .config/pnpm/rc, .gitconfig, .config/git/config, .pip/pip.conf,
  .config/pip/pip.conf, .config/uv/uv.toml, .condarc, .cargo/config.toml, .config/go/env, .m2/settings.xml,
  .gradle/gradle.properties, .nuget/NuGet/NuGet.Config
`);
