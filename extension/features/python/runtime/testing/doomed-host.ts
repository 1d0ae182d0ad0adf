import { realInterpreter } from '../../testing/interpreter';
import { runner } from './runs';

// A host for a test to kill. It says when Python has begun an endless loop.
void runner(realInterpreter())(
  'print("looping")\nwhile True: pass',
  {},
  { onEvent: (event) => event.type === 'stdout' && console.log(event.text) },
);
