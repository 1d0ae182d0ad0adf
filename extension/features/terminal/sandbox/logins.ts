const URL_LOGIN = /\b(https?:\/\/)[^\s/"'<>]+@|\b([a-z][a-z\d+.-]{0,30}:\/\/[^\s/"'<>:@]*):[^\s/"'<>]+@/gi;
const LOGIN_LINE =
  /^[^=\n]{0,200}?(?:token|password|passphrase|secret|_auth|authident|api[_.-]?key|extraheader|smtppass)["']?[ \t]*[=:].*$/gim;
const LOGIN_ELEMENT =
  /<(password|passphrase|privateKey|httpHeaders)>[^]*?<\/\1>|<add key="(?:ClearText)?Password"[^>]*\/>/gi;

export function withoutUrlLogins(text: string): string {
  return text.replace(URL_LOGIN, (_, web?: string, other?: string) => web ?? `${other}@`);
}

/** A tool's settings without the logins in them, so that its registry, mirror and options still apply. */
export function withoutLogins(text: string): string {
  const isXml = text.trimStart().startsWith('<');
  return withoutUrlLogins(text.replace(isXml ? LOGIN_ELEMENT : LOGIN_LINE, ''));
}
