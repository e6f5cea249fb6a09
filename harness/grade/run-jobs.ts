import pMap from 'p-map';
import type { Lab } from '../../checks/lab/definition.ts';
import type { Launcher } from '../../checks/lab/launcher.ts';
import type { LabInfo } from '../../checks/lab/manifest.ts';
import { runLab } from '../../checks/lab/run-lab.ts';
import { loadLab } from '../course/load.ts';
import type { Job } from './plan.ts';
import type { Progress } from './progress.ts';
import type { Spool } from './spool.ts';
import type { Store } from './store.ts';

export interface JobOptions {
  labs: readonly LabInfo[];
  launcher: Launcher;
  seed: string;
  store: Store;
  concurrency: number;
  progress?: Progress;
  /** Ends the run early. What was not judged by then has no result. */
  signal?: AbortSignal;
}

/** Runs each job and stores its verdict. Returns the number of jobs that could not be judged. */
export async function runJobs(jobs: Spool<Job>, options: JobOptions): Promise<number> {
  const { launcher, seed, store, progress, signal } = options;
  const labs = new Map(await Promise.all(options.labs.map(async (lab) => [lab.id, await loadLab(lab)] as const)));
  const doubtful: number[] = [];
  let errors = 0;

  async function run(index: number, alone: boolean): Promise<void> {
    if (signal?.aborted) return;
    const { key, labId, files } = jobs.at(index);
    const { result, timedOut } = await runLab(labs.get(labId) as Lab, files, launcher, { seed, signal });
    if (signal?.aborted) return;
    const failed = result.status === 'error';
    if (failed || (timedOut && !alone)) {
      store.hold(key, result);
      if (alone) errors++;
      else doubtful.push(index);
    } else store.save(key, result);
    progress?.tick();
  }

  progress?.start('Grading', jobs.length);
  await pMap(Array(jobs.length).keys(), (index) => run(index, false), { concurrency: options.concurrency });
  // A neighbour that hogs the machine must not cost anyone a point.
  progress?.start('Trying again, one at a time', doubtful.length);
  for (const index of doubtful) await run(index, true);
  return errors;
}
