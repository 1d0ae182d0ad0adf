import { environmentOperation, resetOperation } from './environment';
import { installOperation } from './install';
import type { PythonParts } from './operation';
import { runOperations } from './run';
import { saveOperation } from './save';

export interface PythonOperations extends ReturnType<typeof runOperations> {
  environment: ReturnType<typeof environmentOperation>;
  installPackages: ReturnType<typeof installOperation>;
  saveArtifacts: ReturnType<typeof saveOperation>;
  reset: ReturnType<typeof resetOperation>;
}

/** All that can be done with Python, for the agent, other extensions and the commands alike. */
export function pythonOperations(parts: PythonParts): PythonOperations {
  return {
    environment: environmentOperation(parts),
    ...runOperations(parts),
    installPackages: installOperation(parts),
    saveArtifacts: saveOperation(parts),
    reset: resetOperation(parts),
  };
}
