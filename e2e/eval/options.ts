import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { SetupError } from '../../scripts/lib/errors.mjs';
import { messageOf } from '../../shared/errors';
import { TASKS } from './tasks';
import type { Task } from './tasks/task';

export const KEY_VARIABLE: string = 'OUTRIGGER_API_KEY';

export const USAGE: string = `Usage: npm run eval -- --profile ID [OPTIONS]
       npm run eval -- --check

  --profile ID       A built-in profile, or one of your outrigger.profiles. Its key is read from ${KEY_VARIABLE}
  --settings FILE    The settings.json that has it. By default that of VS Code, or else of "npm start"
  --task ID          Only this task. May be repeated
  --max-steps N      Requests for each task (30)
  --max-seconds N    Time for each task (600)
  --out FOLDER       A new or empty one, for the report and the logs. By default one in eval-results/
  --no-sandbox       Let the model's commands and code run with all your rights
  --check            Use no model: check that each task fails as given, and passes with its solution

Tasks: ${TASKS.map(({ id }) => id).join(', ')}`;

export interface Limits {
  maxSteps: number;
  maxSeconds: number;
}

export interface Options extends Limits {
  action: 'help' | 'check' | 'measure';
  profile: string;
  settingsFile?: string;
  out?: string;
  tasks: Task[];
  isSandboxed: boolean;
}

const DAY_SECONDS = 86_400;

/** Paths start at `folder`. */
export function readOptions(args: string[], folder: string): Options {
  const values = parse(args);
  const { profile = '', settings, out, task = [] } = values;
  const action = values.help ? 'help' : values.check ? 'check' : 'measure';
  if (action === 'measure' && !profile) throw misuse('Name a profile.');
  if (action === 'check' && profile) throw misuse('--check uses no model, so it takes no profile.');
  const unknown = task.find((wanted) => !TASKS.some(({ id }) => id === wanted));
  if (unknown !== undefined) throw misuse(`There is no task "${unknown}".`);
  return {
    action,
    profile,
    settingsFile: settings === undefined ? undefined : resolve(folder, settings),
    out: out === undefined ? undefined : resolve(folder, out),
    tasks: TASKS.filter(({ id }) => task.length === 0 || task.includes(id)),
    isSandboxed: !values['no-sandbox'],
    maxSteps: wholeNumber('--max-steps', values['max-steps'], 1000),
    maxSeconds: wholeNumber('--max-seconds', values['max-seconds'], DAY_SECONDS),
  };
}

function parse(args: string[]) {
  const text = { type: 'string' } as const;
  const flag = { type: 'boolean' } as const;
  const options = {
    profile: text,
    settings: text,
    out: text,
    task: { ...text, multiple: true },
    'max-steps': { ...text, default: '30' },
    'max-seconds': { ...text, default: '600' },
    'no-sandbox': flag,
    check: flag,
    help: flag,
  } as const;
  try {
    return parseArgs({ args, options }).values;
  } catch (error) {
    throw misuse(messageOf(error));
  }
}

function wholeNumber(option: string, text: string, most: number): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= most) return Number(text);
  throw misuse(`${option} takes a whole number from 1 to ${most}, not "${text}".`);
}

function misuse(problem: string): Error {
  return new SetupError(`${problem}\n\n${USAGE}`);
}
