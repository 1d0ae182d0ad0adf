const SECRET_NAMES = [
  /^\.env(rc|[._-].*)?$|\.env$/,
  /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|tfvars|tfstate)$/,
  /^id_(rsa|dsa|ecdsa|ed25519)/,
  /^[._](netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials|dev\.vars)$/,
  /^\.?(credentials|secrets?)(\.(json|ya?ml|toml|ini|txt))?$/,
];
const HARMLESS_ENDING = /\.(example|sample|template|pub)$/;

/** Judges a file by its name and its first lines. */
export function isLikelySecret(path: string, opening: string): boolean {
  if (/-----BEGIN [A-Z ]{0,20}PRIVATE KEY/.test(opening)) return true;
  const name = path.slice(path.lastIndexOf('/') + 1).toLowerCase();
  return !HARMLESS_ENDING.test(name) && SECRET_NAMES.some((pattern) => pattern.test(name));
}
