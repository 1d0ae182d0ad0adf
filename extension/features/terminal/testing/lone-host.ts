import { supervise } from '../supervise.node';

// A host that does nothing but run the launch it is given, for a test to kill.
void supervise(JSON.parse(process.argv[2]!), (bytes) => process.stdout.write(bytes));
