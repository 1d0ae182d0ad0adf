// The worker from its source, which Node cannot run as it is.
require('tsx/cjs');
require('../html-worker.node.ts');
