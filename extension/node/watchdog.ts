import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { windowsProgram } from './windows-program';

/**
 * A small process that outlives the host. It learns a command's process id, waits for its input to close, and then ends
 * the command's processes. The system closes that input when the host dies, so every ending takes this one path.
 */
export interface Watchdog {
  watch(processId: number): void;
  /** Resolves once the processes have ended. */
  release(): Promise<void>;
}

/** Each prints `marked ID` for a process that has the mark in its environment, and `process ID PARENT SESSION`. */
export const PROCESS_TABLES: Record<'proc' | 'ps', string> = {
  proc: String.raw`
    grep -lsF "$mark=1" /proc/[0-9]*/environ | awk -F/ '{ print "marked", $3 }'
    grep -asH '' /proc/[0-9]*/stat | awk -F/ '
      { id = $3; sub(/.*\) /, ""); if (split($0, field, " ") > 20 && field[1] != "Z") print "process", id, field[2], field[4] }'`,
  ps: String.raw`
    ps axeww -o pid= -o ppid= -o pgid= -o stat= -o command= | awk -v mark="$mark" '
      $4 !~ /^Z/ { print "process", $1, $2, $3; if (index($0, mark "=1")) print "marked", $1 }'`,
};

/**
 * A process is the command's if it is in its session, has its mark, or descends from one that is the command's.
 * Parents are signalled first: a shell that saw its child end would go on to its next command.
 */
function posixScript(table: string): string {
  return String.raw`
    mark=$1
    read -r leader
    read -r _
    members() {
      { ${table}
      } | awk -v leader="$leader" -v known=" $* " '
        $1 == "marked" { member[$2] = 1 }
        $1 == "process" { parent[$2] = $3; if ($4 == leader || index(known, " " $2 " ")) member[$2] = 1 }
        END {
          do { grew = 0; for (id in parent) if (!(id in member) && (parent[id] in member)) member[id] = grew = 1 } while (grew)
          for (id in member) {
            lineage = ""
            for (up = id; (up in member) && (up in parent) && !listed[up]++; up = parent[up]) lineage = up " " lineage
            printf "%s", lineage
          }
        }'
    }
    for signal in TERM 0 0 0 KILL KILL KILL KILL KILL KILL; do
      left=$(members $left)
      [ -n "$left" ] || exit 0
      kill -$signal $left
      sleep 0.08
    done
    [ -z "$leader" ] || kill -KILL "-$leader"`;
}

/** An orphan keeps its parent's id. Ids are reused, so a child counts only if it began while that id was its parent's. */
function windowsScript(since: Date): string {
  return `
    $leader = [int][Console]::In.ReadLine()
    if (-not $leader) { exit }
    $held = Get-Process -Id $leader -ErrorAction SilentlyContinue
    $null = $held.Handle
    $null = [Console]::In.ReadToEnd()
    $since = [datetime]'${since.toISOString()}'
    $all = @(Get-CimInstance Win32_Process)
    function End-Children($id, $from, $until) {
      foreach ($each in $all) {
        if ($each.ParentProcessId -ne $id -or $each.CreationDate -lt $from -or $each.CreationDate -gt $until) { continue }
        Stop-Process -Id $each.ProcessId -Force -ErrorAction SilentlyContinue
        End-Children $each.ProcessId $each.CreationDate ([datetime]::MaxValue)
      }
    }
    $holder = $all | Where-Object { $_.ProcessId -eq $leader }
    $until = [datetime]::MaxValue
    if ($holder.ParentProcessId -eq ${process.pid}) { Stop-Process -Id $leader -Force -ErrorAction SilentlyContinue }
    elseif ($holder) { $until = $holder.CreationDate }
    End-Children $leader $since $until`;
}

function spawnWatchdog(mark: string, table: string) {
  const stdio: ['pipe', 'ignore', 'ignore'] = ['pipe', 'ignore', 'ignore'];
  if (process.platform !== 'win32') {
    const env = { PATH: `/usr/bin:/bin:${process.env.PATH ?? ''}`, LC_ALL: 'C' };
    return spawn('/bin/sh', ['-c', posixScript(table), 'outrigger-watchdog', mark], {
      stdio,
      env,
      cwd: '/',
      detached: true,
    });
  }
  // Windows ends the host's own children with it, but not theirs, so cmd stands in between.
  const script = Buffer.from(windowsScript(new Date(Date.now() - 50)), 'utf16le').toString('base64');
  const powershell = windowsProgram('WindowsPowerShell\\v1.0\\powershell.exe');
  const options = ['-NoProfile', '-NonInteractive', '-InputFormat', 'None', '-EncodedCommand', script];
  return spawn(windowsProgram('cmd.exe'), ['/d', '/c', powershell, ...options], { stdio, windowsHide: true });
}

/** `mark` names a variable that only the command's processes have. */
export async function startWatchdog(
  mark: string,
  table: string = PROCESS_TABLES[process.platform === 'linux' ? 'proc' : 'ps'],
): Promise<Watchdog> {
  const child = spawnWatchdog(mark, table);
  const exited = new Promise<void>((resolve) => child.once('exit', () => resolve()));
  await once(child, 'spawn');
  // Writing fails only if it is gone already.
  child.stdin.on('error', () => {});
  return {
    watch: (processId) => void child.stdin.write(`${processId}\n`),
    release() {
      child.stdin.end();
      return exited;
    },
  };
}
