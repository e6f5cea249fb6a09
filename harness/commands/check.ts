import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import pMap from 'p-map';
import { paint } from '../../checks/lab/paint.ts';
import { exitCodeOf, reportLines, verdictLine } from '../../checks/lab/report.ts';
import { runLab } from '../../checks/lab/run-lab.ts';
import { freshSeed } from '../../checks/lab/seed.ts';
import { findLab, readCourse } from '../course/course.ts';
import { loadLab } from '../course/load.ts';
import { homeLauncher } from '../launch/fast.ts';
import { openWorkspace, type WorkspaceOptions } from '../workspace/workspace.ts';

interface Options extends WorkspaceOptions {
  all?: boolean;
  broken?: boolean;
  fixed?: boolean;
  seed?: string;
  json?: boolean;
}

export async function run(options: Options, wanted?: string): Promise<number> {
  const shipped = options.broken ? 'broken' : options.fixed ? 'fixed' : undefined;
  const workspace = shipped ? undefined : openWorkspace(options);
  const labs = workspace?.labs ?? readCourse(options.course);
  const chosen = options.all ? labs : [findLab(labs, wanted ?? '1')];
  const seed = options.seed ?? freshSeed();
  const launcher = await homeLauncher();
  const results = await pMap(
    chosen,
    async (lab) => {
      const folder = workspace ? join(workspace.dir, lab.id) : join(lab.dir, shipped ?? '');
      return (await runLab(await loadLab(lab), folder, launcher, { seed })).result;
    },
    { concurrency: availableParallelism() },
  );
  if (options.json) console.log(JSON.stringify({ version: 1, seed, labs: results }));
  else {
    const lines = results.flatMap((result) =>
      options.all ? verdictLine(result, paint) : reportLines(result, { paint }),
    );
    console.log(`${lines.join('\n')}\nseed: ${seed}`);
  }
  return exitCodeOf(results);
}
