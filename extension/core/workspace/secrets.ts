const SECRET_NAMES = [
  /^\.env(rc|[._-].*)?$|\.env$/,
  /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|tfvars|tfstate)$/,
  /^id_(rsa|dsa|ecdsa|ed25519)/,
  /^[._](netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials|dev\.vars)$/,
  /^\.?(credentials|secrets?)(\.(json|ya?ml|toml|ini|txt))?$/,
];
const OPENING_CHARACTERS = 2000;
const HARMLESS_ENDING = /\.(example|sample|template|pub)$/;

/** Judges a file by its name and the start of its text. */
export function isLikelySecret(path: string, text: string): boolean {
  if (/-----BEGIN [A-Z ]{0,20}PRIVATE KEY/.test(text.slice(0, OPENING_CHARACTERS))) return true;
  const name = path.replace(/^.*[/\\]|^\d+:/s, '').toLowerCase();
  return !HARMLESS_ENDING.test(name) && SECRET_NAMES.some((pattern) => pattern.test(name));
}
