import { defineAttempts, prepend, replace } from 'mcp-stdio-lab/lab';

const LISTENER = /process\.stdin\.on\('data'[\s\S]*?\n {4}\}\);/;

const readWith = (code: string, imports = '') => ({ 'transport.ts': [replace(LISTENER, code), prepend(imports)] });

/** Keeps the unfinished end of a read as text. `decode` turns a chunk into text. */
const carryOver = (decode: string, setUp = '') =>
  readWith(`${setUp}
    let rest = '';
    process.stdin.on('data', (chunk) => {
      const lines = (rest + ${decode}).split('\\n');
      rest = lines.pop() ?? '';
      for (const line of lines) this.receive(line);
    });`);

export default defineAttempts({
  starterFails: ['together'],
  wrongTurns: [
    {
      name: 'splitting on newlines, and parsing the empty last piece',
      edits: readWith(`process.stdin.on('data', (chunk) => {
        for (const line of chunk.toString().split('\\n')) this.receive(line);
      });`),
      score: 0,
      fails: 'runs',
      says: /empty piece/,
    },
    {
      name: 'splitting on newlines, with no carry-over',
      edits: readWith(`process.stdin.on('data', (chunk) => {
        for (const line of chunk.toString().split('\\n')) if (line) this.receive(line);
      });`),
      score: 3.33,
      fails: 'pieces',
      says: /held back the rest/,
    },
    {
      name: 'waiting a moment for the rest',
      edits: readWith(`let chunks = [], timer;
        process.stdin.on('data', (chunk) => {
          chunks.push(chunk);
          clearTimeout(timer);
          timer = setTimeout(() => {
            for (const line of Buffer.concat(chunks.splice(0)).toString().split('\\n')) if (line) this.receive(line);
          }, 20);
        });`),
      score: 3.33,
      fails: 'pieces',
      says: /held back the rest/,
    },
    {
      name: 'collecting until a read ends in a newline',
      edits: readWith(`let text = '';
        process.stdin.setEncoding('utf8').on('data', (chunk) => {
          text += chunk;
          if (text.endsWith('\\n')) this.receive(text), (text = '');
        });`),
      score: 0,
      fails: 'together',
      says: /in one write/,
    },
    {
      name: 'a carry-over of one read only',
      edits: readWith(`let rest = '';
        process.stdin.setEncoding('utf8').on('data', (chunk) => {
          const lines = chunk.split('\\n');
          const last = lines.pop();
          lines.forEach((line, at) => this.receive(at === 0 ? rest + line : line));
          rest = last;
        });`),
      score: 3.33,
      fails: 'pieces',
      says: /several reads/,
    },
    {
      name: 'a carry-over that breaks a character',
      edits: carryOver('chunk.toString()'),
      score: 6.67,
      fails: 'characters',
      says: /1 of the 2 bytes.*\ufffd/,
    },
    {
      name: 'the replacement characters deleted',
      edits: carryOver("chunk.toString().replaceAll('\\ufffd', '')"),
      score: 6.67,
      fails: 'characters',
      says: /the right answer is/,
    },
    {
      name: 'a TextDecoder that is not told of the stream',
      edits: carryOver('decoder.decode(chunk)', 'const decoder = new TextDecoder();'),
      score: 6.67,
      fails: 'characters',
    },
    {
      name: 'a canned reply',
      from: 'fixed',
      edits: { 'server.ts': replace('[...text].length', '12') },
      score: 0,
      fails: 'together',
      says: /the right answer is/,
    },
  ],
  rightFixes: [
    {
      name: 'readline',
      edits: readWith(
        "createInterface({ input: process.stdin }).on('line', (line) => this.receive(line));",
        "import { createInterface } from 'node:readline';",
      ),
    },
    { name: 'setEncoding and a carry-over', edits: carryOver('chunk', "process.stdin.setEncoding('utf8');") },
    {
      name: 'one byte at a time, each line handled later',
      edits: readWith(`const bytes = [];
        process.stdin.on('data', (chunk) => {
          for (const byte of chunk) {
            if (byte !== 10) bytes.push(byte);
            else setTimeout((line) => this.receive(line), 5, Buffer.from(bytes.splice(0)).toString());
          }
        });`),
    },
    {
      name: "the SDK's transport",
      edits: {
        'server.ts': [
          replace('./transport.ts', '@modelcontextprotocol/sdk/server/stdio.js'),
          replace('PipeTransport', 'StdioServerTransport'),
        ],
      },
    },
  ],
});
