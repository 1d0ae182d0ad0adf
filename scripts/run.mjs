// The way in for `npm start` and `npm test`. Its syntax is old enough for any Node to get as far as the message.
const [major, minor] = process.versions.node.split('.').map(Number);
const supported = (major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22;

async function runTask(name, args) {
  const { SetupError } = await import('./lib/errors.mjs');
  const { main } = await import(`./${name}.mjs`);
  try {
    await main(args);
  } catch (error) {
    fail(error instanceof SetupError ? `\n${error.message}` : error);
  }
}

function fail(problem) {
  console.error(problem);
  process.exitCode = 1;
}

if (supported) runTask(process.argv[2], process.argv.slice(3));
else fail(`Outrigger needs Node.js 20.19+ or 22.12+, and this is ${process.version}. Get it from https://nodejs.org`);
