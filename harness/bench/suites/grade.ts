// A class in which no two submissions are alike, so that nothing is saved by running identical work once.
import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import pMap from 'p-map';
import type { Variant } from '../../../checks/lab/attempts.ts';
import type { LabInfo } from '../../../checks/lab/manifest.ts';
import { PACKAGE_ROOT } from '../../../checks/lab/packages.ts';
import { runLab } from '../../../checks/lab/run-lab.ts';
import { readCourse } from '../../course/course.ts';
import { loadLab } from '../../course/load.ts';
import { rangeOf } from '../../grade/assignment.ts';
import { canvasZip, type MadeUp, madeUpClass } from '../../grade/testing/sample-class.ts';
import { homeLauncher } from '../../launch/fast.ts';
import { plainExchange } from '../baseline.ts';
import { type Figure, milliseconds } from '../figure.ts';

/** The learners on labs 01 to 03. The whole course gets a third as many, and then ten times that. */
const SIZE = Number(process.env.BENCH_CLASS ?? 30);
const JOBS = availableParallelism() + 1;
const TELL_PEAK = "data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))";

interface Cost {
  seconds: number;
  /** The peak of the grader's own process. */
  mebibytes: number;
}

let runs = 0;

/** Runs the real command, with the sandbox on, and insists on the expected grades. */
async function grade(scratch: string, labs: readonly LabInfo[], learners: readonly MadeUp[]): Promise<Cost> {
  const out = join(scratch, `run-${++runs}`);
  writeFileSync(`${out}.zip`, canvasZip(learners, true));
  const command = [join(PACKAGE_ROOT, 'harness/bin.js'), 'grade', `${out}.zip`, '--labs', rangeOf(labs), '--out', out];
  const { stderr, durationMs } = await execa(process.execPath, ['--import', TELL_PEAK, ...command]);
  const { submissions } = JSON.parse(readFileSync(join(out, 'results.json'), 'utf8'));
  const wrong = learners.find(({ id, score }) => submissions.find((row: MadeUp) => row.id === id).score !== score);
  if (wrong) throw new Error(`Learner ${wrong.id} did not get the expected ${wrong.score} points.`);
  return { seconds: durationMs / 1000, mebibytes: Number(stderr.split('\n').at(-1)) / 1024 };
}

/** How many servers the checks start for this class. */
async function startsFor(learners: readonly MadeUp[]): Promise<number> {
  const launcher = await homeLauncher();
  const counts = new Map<Variant, number>();
  let starts = 0;
  for (const { lab, variant } of learners.flatMap(({ work }) => work)) {
    if (!variant) continue;
    const count = counts.get(variant) ?? (await runLab(await loadLab(lab), variant.files, launcher)).transcripts.length;
    counts.set(variant, count);
    starts += count;
  }
  return starts;
}

async function besideTheLoop(what: string, { seconds }: Cost, learners: MadeUp[], times: number): Promise<Figure> {
  const starts = await startsFor(learners);
  const ms = await milliseconds(() => pMap(Array(starts).keys(), () => plainExchange(), { concurrency: JOBS }));
  const baseline = { what: `${starts} starts with tsx and the SDK's client`, value: ms / 1000 };
  return {
    what: `grade, ${learners.length} learners, ${what}`,
    value: seconds,
    unit: 's',
    baseline,
    maxRatio: 1 / times,
  };
}

export default async function* (scratch: string): AsyncIterable<Figure> {
  const course = readCourse();
  const first = course.slice(0, 3);
  // Fills the caches of both sides.
  await grade(scratch, course, await madeUpClass(course, 1));
  await plainExchange();

  const room = await madeUpClass(first, SIZE);
  yield besideTheLoop(`labs ${rangeOf(first)}`, await grade(scratch, first, room), room, 4);

  const large = await madeUpClass(course, 10 * Math.ceil(SIZE / 3));
  const small = large.slice(0, large.length / 10);
  const once = await grade(scratch, course, small);
  yield besideTheLoop('the whole course', once, small, 3);

  // The same ten times over, so that the mix of right and wrong work stays as it was.
  const copies = large.map((learner, at) => ({ ...(small[at % small.length] ?? learner), id: learner.id }));
  const tenfold = await grade(scratch, course, copies);
  const [what, baseline] = [`grade, ${copies.length} learners, the whole course`, `${small.length} learners`];
  yield { what, value: tenfold.seconds, unit: 's', baseline: { what: baseline, value: once.seconds }, maxRatio: 10 };
  yield {
    what: `${what}, the grader's peak memory`,
    value: tenfold.mebibytes,
    unit: 'MiB',
    baseline: { what: baseline, value: once.mebibytes },
    maxRatio: 1.5,
  };
}
