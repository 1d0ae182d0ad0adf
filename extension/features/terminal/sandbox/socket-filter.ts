const SYSTEMS: Record<string, { id: number; connect: number }> = {
  x64: { id: 0xc000003e, connect: 42 },
  arm64: { id: 0xc00000b7, connect: 203 },
};
const IO_URING_SETUP = 425;
const X32_CALLS = 0x40000000;
const FAMILY_BYTES = 2;
/** IPv4, IPv6, and a Unix address padded to its full size, as Node and most C programs pass their own. */
const ORDINARY_ADDRESS_BYTES = [16, 28, 110];

const [LOAD, IF_EQUAL, IF_AT_LEAST, RETURN] = [0x20, 0x15, 0x35, 0x06];
const [CALL, SYSTEM, THIRD_ARGUMENT] = [0, 4, 32];
const [ALLOW, REFUSE, NO_SUCH_CALL] = [0x7fff0000, 0x50000 + 13, 0x50000 + 38];

type Instruction = [code: number, value: number, skipIfTrue?: number, skipIfFalse?: number];

/**
 * A seccomp program for a command that shares the machine's network, and with it the Unix sockets that have no file,
 * such as the X server's. A filter cannot read an address, but such a name matches only at its exact length, and that is
 * an argument of `connect`. So those lengths are refused, but for the few that ordinary work needs.
 */
export function socketFilter(nameLengths: number[], architecture: string): Uint8Array | undefined {
  const system = SYSTEMS[architecture];
  const lengths = [...new Set(nameLengths.map((length) => length + FAMILY_BYTES))].filter(
    (length) => !ORDINARY_ADDRESS_BYTES.includes(length),
  );
  if (!system || lengths.length === 0) return undefined;
  const when = (test: number, value: number, result: number): Instruction[] => [
    [test, value, 0, 1],
    [RETURN, result],
  ];
  const unless = (value: number, result: number): Instruction[] => [
    [IF_EQUAL, value, 1, 0],
    [RETURN, result],
  ];
  const program: Instruction[] = [
    [LOAD, SYSTEM],
    ...unless(system.id, NO_SUCH_CALL),
    [LOAD, CALL],
    // Both are other ways to connect.
    ...when(IF_AT_LEAST, X32_CALLS, NO_SUCH_CALL),
    ...when(IF_EQUAL, IO_URING_SETUP, NO_SUCH_CALL),
    ...unless(system.connect, ALLOW),
    [LOAD, THIRD_ARGUMENT],
    ...lengths.flatMap((length) => when(IF_EQUAL, length, REFUSE)),
    [RETURN, ALLOW],
  ];
  const view = new DataView(new ArrayBuffer(program.length * 8));
  program.forEach(([code, value, skipIfTrue = 0, skipIfFalse = 0], index) => {
    view.setUint16(index * 8, code, true);
    view.setUint8(index * 8 + 2, skipIfTrue);
    view.setUint8(index * 8 + 3, skipIfFalse);
    view.setUint32(index * 8 + 4, value, true);
  });
  return new Uint8Array(view.buffer);
}
