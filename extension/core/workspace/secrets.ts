const SECRET_NAMES = [
  /^\.env(rc|[._-].*)?$|\.env$/,
  /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|tfvars(\.json)?|tfstate)$/,
  /^id_(rsa|dsa|ecdsa|ed25519)/,
  /^[._](netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials|dev\.vars)$/,
  /^\.?(credentials|secrets?)(\.(json|ya?ml|toml|ini|txt))?$/,
];
const COPY_ENDING = /(~|\.(bak|backup|old|orig))$/;
/** One look tells that a name is none of them, nor a copy's. A search asks this of every file. */
const MAYBE_SECRET_NAME = new RegExp([...SECRET_NAMES, COPY_ENDING, /[/\\:]/].map(({ source }) => source).join('|'));
/** A private key, or Git's settings with a login in them. */
const SECRET_TEXT = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY|\n\t((push)?url = https?:\/\/[^\s/]+@|extraheader = )/;
/** Whatever `SECRET_TEXT` finds holds one of these. */
export const SECRET_MARKS: string[] = ['PRIVATE KEY', 'url = http', 'extraheader = '];
const OPENING_CHARACTERS = 2000;
const HARMLESS_ENDING = /\.(example|sample|template|pub)$/;

/** Judges a file by its name and the start of its text. */
export function isLikelySecret(path: string, text: string): boolean {
  if (text && SECRET_TEXT.test(text.slice(0, OPENING_CHARACTERS))) return true;
  if (!MAYBE_SECRET_NAME.test(path.toLowerCase())) return false;
  const name = path
    .replace(/^.*[/\\]|^\d+:/s, '')
    .toLowerCase()
    .replace(COPY_ENDING, '');
  return !HARMLESS_ENDING.test(name) && SECRET_NAMES.some((pattern) => pattern.test(name));
}
