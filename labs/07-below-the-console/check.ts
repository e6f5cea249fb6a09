import { createHash } from 'node:crypto';
import { TABLES } from 'mcp-stdio-lab/fixtures/libtide';
import { defineLab, stdoutCarriesOnlyMessages, type ToolCall, wrongAnswer } from 'mcp-stdio-lab/lab';

/** What libtide answers. It is worked out here because calling the library would print into our own report. */
function tide({ arguments: { harbour, days } }: ToolCall): string {
  const hash = createHash('sha256').update(TABLES).update(`${harbour} ${days}`).digest();
  const time = new Date(hash.readUInt32BE(0) * 60_000).toISOString().slice(11, 16);
  return `${time}, ${(2 + hash.readUInt8(4) / 64).toFixed(2)} m`;
}

export default defineLab(import.meta, {
  async play(run) {
    // A fix may start a process for each call, and each of those may need as long as the server did.
    const client = run.start({ replyMs: 5000 });
    await client.handshake();
    const ask = (): ToolCall => ({
      name: 'high_water',
      arguments: { harbour: run.seed.word(), days: run.seed.int(0, 30) },
    });
    return client.callInTurn([ask(), ask()]);
  },
  faults: [{ gone: stdoutCarriesOnlyMessages }],
  always: [
    {
      id: 'answers',
      title: "the tool still gives libtide's answers",
      judge: ({ played }) => wrongAnswer(played, tide),
    },
  ],
});
