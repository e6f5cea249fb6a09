import { Permalink } from 'mcp-stdio-lab/fixtures/permalink';
import { defineLab, noOtherPolluter, polluterCheck, wrongAnswer } from 'mcp-stdio-lab/lab';

const DOTENV = /injected env|┆/;
const GREETING = /Thanks for using permalink/;
const TOPICS = ['Café rota', 'Release notes', 'Über die Station', 'Q&A', 'On call'];

export default defineLab(import.meta, {
  async play(run) {
    const { seed } = run;
    const wiki = `https://${seed.word()}.example.org`;
    // The other lines stay, since dotenv also takes its own options from this file.
    const others = (run.read('.env') ?? '').replace(/^.*\bWIKI_URL\s*[=:].*$/gm, '');
    run.write('.env', `WIKI_URL=${wiki}\n${others}`);
    const client = run.start();
    await client.handshake();
    const titles = Array.from({ length: seed.int(3, 5) }, () => `${seed.pick(TOPICS)}: ${seed.word()}`);
    const calls = await client.callInTurn(titles.map((title) => ({ name: 'link_to', arguments: { title } })));
    return { wiki, calls };
  },
  faults: [
    { gone: polluterCheck({ id: 'notice', title: 'no notice about variables is on stdout', prints: DOTENV }) },
    {
      gone: polluterCheck({
        id: 'greeting',
        title: 'no greeting is on stdout',
        prints: GREETING,
        remark({ finding }, { transcripts }) {
          if (finding.step === 'initialize') return 'The greeting comes earlier now, on the same stream.';
          const diverted = transcripts.some(({ stderr }) => DOTENV.test(stderr));
          return diverted && 'The notice was diverted to stderr, but this text takes another way out.';
        },
      }),
    },
  ],
  always: [
    noOtherPolluter(DOTENV, GREETING),
    {
      id: 'setting',
      title: 'the address still comes from .env',
      judge({ played: { wiki, calls } }) {
        const lacking = calls.find(({ failed, text }) => !failed && !text.startsWith(wiki));
        const answer = lacking && wrongAnswer([lacking], () => `${wiki}/...`);
        return answer && `The value that the check put in .env is lost: ${answer}`;
      },
    },
    {
      id: 'answers',
      title: "link_to still gives the library's slug",
      needs: ['setting'],
      judge({ played: { wiki, calls } }) {
        const permalink = new Permalink({ greeting: false });
        return wrongAnswer(calls, (call) => `${wiki}/${permalink.slug(String(call.arguments.title))}`);
      },
    },
  ],
});
