import { connect } from 'node:net';

// The client that the suite starts. It hands its scenario to the test, which has the connector, and waits for the end.
const { OUTRIGGER_RELAY_PORT, MCP_CONFORMANCE_SCENARIO, MCP_CONFORMANCE_CONTEXT = '{}' } = process.env;
const scenario = { ...JSON.parse(MCP_CONFORMANCE_CONTEXT), name: MCP_CONFORMANCE_SCENARIO, url: process.argv.at(-1) };
connect(Number(OUTRIGGER_RELAY_PORT), '127.0.0.1').end(JSON.stringify(scenario)).resume();
