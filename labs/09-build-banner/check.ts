import {
  type Called,
  defineLab,
  excerpt,
  type JsonObject,
  noOtherPolluter,
  type Polluter,
  polluterCheck,
  type Run,
  straysOf,
  wrongAnswer,
} from 'mcp-stdio-lab/lab';

const NOTICE = /First run|installing/i;
const BANNER = /word-count \w+, |MIT licence/;

interface Played {
  release: string;
  /** The cold start, then the warm one. */
  starts: { version: unknown; calls: Called[] }[];
  cameWithBuild: boolean;
}

async function launch(run: Run): Promise<Played['starts'][number]> {
  const { seed } = run;
  const client = run.start({ args: ['launch.ts'] });
  const { serverInfo } = await client.handshake();
  const texts = seed
    .shuffle([0, 10, 20])
    .map((more) => Array.from({ length: more + seed.int(1, 9) }, () => seed.word()));
  const calls = await client.callInTurn(
    texts.map((words) => ({ name: 'count_words', arguments: { text: words.join(' ') } })),
  );
  await client.close();
  return { version: (serverInfo as JsonObject | undefined)?.version, calls };
}

/** Says on which of the two starts a text came, and why a build that came with the files did not help. */
function onWhichStart(prints: RegExp): Polluter<Played>['remark'] {
  return (_, { transcripts, played }) => {
    const [cold, warm] = transcripts.map((start) => straysOf(start).some(({ text }) => prints.test(text)));
    const when = cold && warm ? 'on both starts' : `on the ${cold ? 'cold' : 'warm'} start only`;
    const cleared =
      cold && played.cameWithBuild ? ' The check deleted your dist folder first: a new user has none.' : '';
    return `It came ${when}.${cleared}`;
  };
}

export default defineLab<Played>(import.meta, {
  async play(run) {
    const release = `r${run.seed.int(10_000, 99_999)}`;
    run.write('release.txt', `${release}\n`);
    const cameWithBuild = run.read('dist/server.cjs') !== undefined;
    run.remove('dist');
    return { release, cameWithBuild, starts: [await launch(run), await launch(run)] };
  },
  faults: [
    {
      gone: polluterCheck({
        id: 'notice',
        title: 'no install notice is on stdout',
        prints: NOTICE,
        remark: onWhichStart(NOTICE),
      }),
    },
    {
      gone: polluterCheck({
        id: 'banner',
        title: 'no banner is on stdout',
        prints: BANNER,
        remark: onWhichStart(BANNER),
      }),
    },
  ],
  always: [
    noOtherPolluter(NOTICE, BANNER),
    {
      id: 'build',
      title: 'a cold start still builds the current release',
      judge({ played: { release, starts }, log }) {
        const stale = starts.find(({ version }) => version !== release);
        if (stale) {
          return `The server gave its version as "${excerpt(String(stale.version))}", and release.txt says "${release}".`;
        }
        const built = [...log.places].some(([path, text]) => path.startsWith('dist/') && text.includes(release));
        return !built && 'The server ran, but the launcher left no build of this release in dist.';
      },
    },
    {
      id: 'answers',
      title: 'count_words still counts',
      judge: ({ played }) =>
        wrongAnswer(
          played.starts.flatMap(({ calls }) => calls),
          (call) => String(String(call.arguments.text).split(' ').length),
        ),
    },
  ],
});
