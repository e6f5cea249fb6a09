import { type Called, defineLab, firstBroken, Interrupted, orInterrupted, wrongAnswer } from 'mcp-stdio-lab/lab';

const DAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday'];

export default defineLab(import.meta, {
  async play(run) {
    const { seed } = run;
    const rota = Object.fromEntries(DAYS.map((day) => [day, `the ${seed.word()} team`]));
    run.write('rota.json', JSON.stringify(rota));

    const client = await orInterrupted(async () => run.startFromConfig('rota', { cwd: run.elsewhere() }));
    if (client instanceof Interrupted) return { rota, unlisted: client, calls: [] as Called[] };
    const questions = seed.shuffle(DAYS).map((day) => ({ name: 'on_call', arguments: { day } }));
    const namesCwd = /"cwd"\s*:/.test(run.read('.mcp.json') ?? '');
    return {
      rota,
      namesCwd,
      calls: await orInterrupted(() => client.handshake().then(() => client.callInTurn(questions))),
    };
  },
  // A config that is two thirds right starts nothing, so its mistakes share one score.
  faults: [
    {
      gone: {
        id: 'listed',
        title: 'the client finds the server in its config',
        judge: ({ played }) => played.unlisted,
      },
      kept: [
        {
          id: 'launched',
          title: 'the command starts',
          needs: ['listed'],
          covers: ['launch-failed'],
          judge: ({ findings }) => firstBroken(findings, ['launch-failed']),
        },
        {
          id: 'serving',
          title: 'the process stays up and serves',
          needs: ['launched'],
          covers: ['early-exit', 'unanswered-request'],
          judge({ played: { calls, namesCwd } }) {
            const where = `The client started the command in a folder of its own${namesCwd ? ', as it ignores "cwd"' : ''}.`;
            return calls instanceof Interrupted && { ...calls.problem, message: `${where} ${calls.message}` };
          },
        },
        {
          id: 'answers',
          title: 'on_call answers from rota.json',
          needs: ['serving'],
          judge: ({ played: { calls, rota } }) =>
            Array.isArray(calls) && wrongAnswer(calls, (call) => rota[String(call.arguments.day)] ?? ''),
        },
      ],
    },
  ],
});
