import { judge, missingToolchain } from './judge';
import { inNewFolder, type Surroundings } from './place';
import type { Task } from './tasks/task';

/** Whether each task that can be run fails as it is given, and passes with its solution. */
export async function checkTasks(tasks: Task[], around: Surroundings): Promise<boolean> {
  let areSound = true;
  for (const task of tasks) {
    const missing = await inNewFolder({}, around, (place) => missingToolchain(task.language, place));
    const fault = missing ? undefined : await faultOf(task, around);
    around.signal.throwIfAborted();
    console.log(`${task.id}: ${missing ? `not run. ${missing}` : (fault ?? 'sound')}`);
    if (fault) areSound = false;
  }
  return areSound;
}

async function faultOf(task: Task, around: Surroundings): Promise<string | undefined> {
  const given = await inNewFolder(task.files, around, (place) => judge(task, place));
  if (given.passed) return 'it passes with no change';
  const solved = await inNewFolder({ ...task.files, ...task.solution }, around, (place) => judge(task, place));
  return solved.passed ? undefined : `its solution fails\n${solved.output}`;
}
