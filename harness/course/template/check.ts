import { defineLab, logOutOfStep, stdoutCarriesOnlyMessages, wrongAnswer } from 'mcp-stdio-lab/lab';

export default defineLab(import.meta, {
  // Plays the client. What it asks for comes from the seed, so canned answers and canned logs fail.
  async play(run) {
    const names = Array.from({ length: run.seed.int(3, 5) }, () => run.seed.word());
    const client = run.start();
    await client.handshake();
    const calls = await client.callInTurn(names.map((name) => ({ name: 'greet', arguments: { name } })));
    return { names, calls };
  },
  // Each fault earns an equal share of 10 points, when its symptom is gone and nothing was lost.
  faults: [
    {
      gone: stdoutCarriesOnlyMessages,
      kept: [
        {
          id: 'log',
          title: 'every greeting is still logged',
          needs: ['stdout'],
          judge: ({ played, log }) => logOutOfStep(log, played.names),
        },
      ],
    },
  ],
  // Without these, no fault earns anything.
  always: [
    {
      id: 'answers',
      title: 'the tool still greets by name',
      judge: ({ played }) => wrongAnswer(played.calls, (call) => `Hello, ${call.arguments.name}!`),
    },
  ],
});
