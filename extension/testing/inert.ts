/** Stands for any part of the editor's API, and does nothing. */
export function inert(members: object = {}): object {
  return new Proxy(function () {}, {
    has: () => true,
    set: () => true,
    apply: () => inert(),
    construct: () => inert(),
    get(_, name) {
      if (name in members) return Reflect.get(members, name);
      if (name === Symbol.iterator) return [][Symbol.iterator].bind([]);
      return name === 'then' ? undefined : name === Symbol.toPrimitive ? () => '' : inert();
    },
  });
}
