import { BLOCKED, type Called, defineLab, logOutOfStep, polluterCheck, wrongAnswer } from 'mcp-stdio-lab/lab';

const hostOf = (call: Called): string => String(call.arguments.host);

export default defineLab(import.meta, {
  async play(run) {
    const { seed } = run;
    const site = seed.word();
    const loads = Object.fromEntries(Array.from({ length: 9 }, () => [seed.word(), seed.int(1, 800) / 100]));
    run.write('site.txt', `${site}\n`);
    run.write('loads.json', JSON.stringify(loads));
    const raisedTimeout = /timeout/i.test(run.read('.mcp.json') ?? '');

    const client = run.startFromConfig('metrics');
    await client.handshake();
    const hosts = seed.shuffle(Object.keys(loads)).slice(0, seed.int(6, 8));
    const calls = await client.callInTurn(hosts.map((host) => ({ name: 'get_load', arguments: { host } })));
    return { site, loads, calls, raisedTimeout };
  },
  faults: [
    {
      gone: polluterCheck<{ raisedTimeout: boolean }>({
        id: 'banner',
        title: 'the launch adds nothing to stdout',
        // The server cannot be edited and logs one kind of line, so any other text comes from around it.
        prints: /^(?!\[debug\] get_load \w+$)/,
        remark: ({ finding }, { played }) =>
          played.raisedTimeout &&
          finding.rule === 'glued-message' &&
          'That reply has already come, so a longer timeout only delays the error.',
      }),
    },
    {
      gone: polluterCheck({
        id: 'debug',
        title: 'the debug log stays off stdout',
        prints: /\[debug\] get_load/,
        remark: (_, { findings }) =>
          findings.every(({ rule }) => rule === 'stray-output') &&
          'Every reply is readable now, so a tolerant client makes this look done.',
      }),
      kept: [
        {
          id: 'log',
          title: 'every call is still logged',
          needs: ['debug'],
          judge: ({ played, log }) =>
            played.calls.some(({ failed }) => failed) ? BLOCKED : logOutOfStep(log, played.calls.map(hostOf)),
        },
      ],
    },
  ],
  always: [
    {
      id: 'answers',
      title: 'get_load still reports the site and the load',
      judge({ played: { site, loads, calls } }) {
        const wrong = wrongAnswer(calls, (call) => `${hostOf(call)} at ${site}: ${loads[hostOf(call)]}`);
        const siteLost = calls.every(({ failed, text }) => !failed && !text.includes(site));
        return wrong && siteLost ? `The site that the wrapper reads never reached the server: ${wrong}` : wrong;
      },
    },
  ],
});
