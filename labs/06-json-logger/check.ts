import {
  BLOCKED,
  type Called,
  type Check,
  defineLab,
  excerpt,
  logOutOfStep,
  missingFromLog,
  polluterCheck,
  wrongAnswer,
} from 'mcp-stdio-lab/lab';

const STATUSES = ['at the depot', 'out for delivery', 'delivered', 'held at customs'];
const parcelOf = (call: Called): string => String(call.arguments.parcel);

interface Played {
  calls: Called[];
  statuses: Map<string, string>;
  found: string[];
  unknown: string[];
  /** The server's own messages that name a parcel. */
  sentToClient: { method: string }[];
}

const noStrayRecord = polluterCheck<Played>({
  id: 'stdout',
  title: 'stdout carries only messages',
  prints: /^/,
  remark: ({ finding }, { played, log }) =>
    finding.rule === 'not-json-rpc' &&
    played.unknown.every((parcel) => log.includes(parcel)) &&
    (log.follows(played.found)
      ? 'The log has a new place, and still goes to stdout as well.'
      : 'The errors have moved, and the records of lower levels have not.'),
});

/** With two more members a record has the shape of a notification, so no rule of the wire objects to it. */
const dressedRecord: Check<Played>['judge'] = ({ played }) => {
  const record = played.sentToClient.find((sent) => sent.method !== 'notifications/message' || 'level' in sent);
  return (
    record && {
      message: `The records are still on stdout, dressed as messages with the method "${excerpt(record.method)}".`,
      effect: 'MCP has no such message. A client rejects it or ignores it.',
    }
  );
};

export default defineLab<Played>(import.meta, {
  async play(run) {
    const { seed } = run;
    const statuses = new Map(Array.from({ length: 9 }, () => [seed.word(), seed.pick(STATUSES)]));
    run.write('parcels.json', JSON.stringify(Object.fromEntries(statuses)));
    const [first = '', ...others] = seed.shuffle([...statuses.keys()]).slice(0, seed.int(6, 8));
    const unknown = [seed.word(), seed.word()];
    const asked = [first, ...seed.shuffle([...others, ...unknown])];

    const client = run.start();
    await client.handshake();
    const calls = await client.callInTurn(asked.map((parcel) => ({ name: 'track', arguments: { parcel } })));
    // pino writes in the background, so its last records may follow the last reply.
    await client.close();
    const sentToClient = client.serverMessages.filter((message) => JSON.stringify(message).includes(first));
    return { calls, statuses, found: asked.filter((parcel) => statuses.has(parcel)), unknown, sentToClient };
  },
  faults: [
    {
      gone: { ...noStrayRecord, judge: (seen) => noStrayRecord.judge(seen) || dressedRecord(seen) },
      kept: [
        {
          id: 'info-log',
          title: 'each parcel that was found is still logged',
          needs: ['stdout'],
          judge({ played: { calls, found, unknown, sentToClient }, log }) {
            if (calls.every(({ failed }) => failed)) return BLOCKED;
            const problem = logOutOfStep(log, found);
            if (!problem) return undefined;
            if (sentToClient.length > 0)
              return 'The records went to the client as notifications, and are kept nowhere.';
            const errorsOnly = unknown.some((id) => log.includes(id)) && !found.some((id) => log.includes(id));
            return errorsOnly ? 'The log holds only the errors. The records of level info are gone.' : problem;
          },
        },
        {
          id: 'error-log',
          title: 'each unknown parcel is still logged',
          needs: ['info-log'],
          judge: ({ played, log }) =>
            played.unknown.map((parcel) => missingFromLog(log, parcel, 'The record of a failed call')).find(Boolean),
        },
      ],
    },
  ],
  always: [
    {
      id: 'answers',
      title: 'track still answers from parcels.json',
      judge: ({ played: { calls, statuses } }) =>
        wrongAnswer(calls, (call) => {
          const status = statuses.get(parcelOf(call));
          return status ? `${parcelOf(call)} is ${status}.` : { fails: true };
        }),
    },
  ],
});
