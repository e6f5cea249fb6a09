import { defineLab, missingFromLog, polluterCheck, wrongAnswer } from 'mcp-stdio-lab/lab';

export default defineLab(import.meta, {
  async play(run) {
    const { seed } = run;
    const version = `${seed.int(2, 9)}.${seed.int(10, 99)}.${seed.int(100, 999)}`;
    run.write('version.txt', `${version}\n`);
    const client = run.start();
    await client.handshake();
    const temperatures = Array.from({ length: seed.int(3, 5) }, () => seed.int(-400, 500) / 10);
    const calls = await client.callInTurn(
      temperatures.map((celsius) => ({ name: 'to_fahrenheit', arguments: { celsius } })),
    );
    return { version, calls };
  },
  faults: [
    {
      gone: polluterCheck<{ version: string }>({
        id: 'stdout',
        title: 'stdout carries only messages',
        prints: /^/,
        remark({ finding, text }, { played }) {
          if (finding.step === 'initialize' && finding.rule === 'glued-message') return undefined;
          if (!text.includes(played.version)) return undefined;
          return finding.rule === 'glued-message'
            ? 'The banner comes later now, and spoils a later message.'
            : 'The banner no longer costs a reply, but it is still on stdout.';
        },
      }),
      kept: [
        {
          id: 'version',
          title: 'the log still shows the version',
          needs: ['stdout'],
          judge: ({ played, log }) => missingFromLog(log, played.version, 'The version that support asks for'),
        },
      ],
    },
  ],
  always: [
    {
      id: 'answers',
      title: 'to_fahrenheit still converts',
      judge: ({ played }) =>
        wrongAnswer(played.calls, (call) => `${(Number(call.arguments.celsius) * 1.8 + 32).toFixed(1)} °F`),
    },
  ],
});
