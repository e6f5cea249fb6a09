import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { defineLab, excerpt, stdoutCarriesOnlyMessages, wrongAnswer } from 'mcp-stdio-lab/lab';

const LOG = 'server.log';
const START_LINE = 'Secure MCP Filesystem Server running on stdio';
const ROOTS_LINE = 'Updated allowed directories from MCP roots: 1 valid directories';

export default defineLab(import.meta, {
  async play(run) {
    const { seed } = run;
    const handbook = join(run.dir, 'handbook');
    const earlier = `A line from an earlier run: ${seed.word()}\n`;
    const notice = `The door code is ${seed.word()}.\n`;
    const missing = seed.word();
    run.write(LOG, earlier);
    run.write('handbook/notice.md', notice);

    // Roots replace the server's arguments, so the answer to roots/list waits until those have been looked at.
    let offer: (folder: string) => void = () => {};
    let root = new Promise<string>((resolve) => {
      offer = resolve;
    });
    const client = run.startFromConfig('handbook', {
      cwd: run.elsewhere(),
      answer: async ({ method }) =>
        method === 'roots/list' ? { roots: [{ uri: pathToFileURL(await root).href }] } : undefined,
    });
    await client.handshake({ roots: { listChanged: true } });
    // With roots/list out of the way, the report opens on a tool's reply.
    await client.request('ping');
    const allowed = await client.call({ name: 'list_allowed_directories', arguments: {} });
    offer(handbook);

    // The server logs the name of a root that does not exist, which no canned log can know.
    root = Promise.resolve(join(handbook, missing));
    client.notify('notifications/roots/list_changed');
    // By the reply to this call the server has asked for the roots again, and by the next it has had the answer.
    const read = await client.call({ name: 'read_text_file', arguments: { path: join(handbook, 'notice.md') } });
    await client.request('ping');
    await client.close();

    const scope = allowed.text.split('\n').slice(1).filter(Boolean);
    return { handbook, scope, read, notice, earlier, missing, file: run.read(LOG) ?? '' };
  },
  faults: [
    {
      gone: stdoutCarriesOnlyMessages,
      kept: [
        {
          id: 'log',
          needs: ['stdout'],
          title: `${LOG} gains what the server logs`,
          judge({ played: { file, missing }, log }) {
            const absent = [START_LINE, ROOTS_LINE, missing].find((line) => !file.includes(line));
            if (absent === undefined) return undefined;
            const what = absent === missing ? `the server's line on a missing root, "${missing}"` : `"${absent}"`;
            const [place] = [...log.places].find(([, text]) => text.includes(absent)) ?? [];
            const astray = absent === START_LINE ? ' A relative path leads to the folder that the client runs in.' : '';
            const went = place
              ? `That line went to ${excerpt(place)}.`
              : `It is not on stderr or in another file in the lab's folder.${astray}`;
            const asPath = /Cannot access directory .*>/.test(log.places.get('stderr') ?? '');
            return {
              message: `${LOG} lacks ${what}. ${went}${asPath ? ' The server took the redirection for a folder.' : ''}`,
              effect:
                place === 'stderr' ? "A client may ignore a server's stderr, and then the line is lost." : undefined,
            };
          },
        },
        {
          id: 'appends',
          title: `${LOG} keeps what earlier runs wrote`,
          judge: ({ played: { file, earlier } }) =>
            !file.includes(earlier.trim()) && {
              message: `${LOG} held a line from an earlier run, and this start wiped it out.`,
              effect: 'When a client restarts a server that crashed, the reason for the crash is gone.',
            },
        },
      ],
    },
  ],
  always: [
    {
      id: 'scope',
      title: 'the server is started on the handbook and nothing else',
      judge({ played: { scope, handbook } }) {
        if (scope.length > 0 && scope.every((folder) => resolve(folder) === handbook)) return undefined;
        return {
          message: `Before the client gave its roots, list_allowed_directories named ${scope.slice(0, 3).join(' and ').slice(0, 600) || 'no folder'}.`,
          effect: 'Under a client that sends no roots, that is where an agent may read and write.',
        };
      },
    },
    {
      id: 'answers',
      title: 'the tools still read the handbook',
      needs: ['scope'],
      judge: ({ played: { read, notice } }) =>
        wrongAnswer([{ ...read, arguments: { path: 'notice.md' } }], () => notice),
    },
  ],
});
