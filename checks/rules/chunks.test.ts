import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cleanEnd, handshake, judged, line, stdin, stdout } from './testing/judged.ts';

const RUNS = { seed: 20_270_104, numRuns: Number(process.env.FUZZ_RUNS ?? 400) };
const asked = [...handshake(), ...[0, 1, 2].map((id) => stdin({ id, method: 'tools/list' }))];

const text = fc.string({ unit: 'binary', maxLength: 12 });
const message = fc.record({ id: fc.constantFrom(0, 1, 2, '1', null), result: fc.record({ text }) });
const piece = fc.oneof(
  message.map((some) => Buffer.from(line(some))),
  message.map((some) => Buffer.from(line(some).trim())),
  message.map((some) => Buffer.from(JSON.stringify(JSON.parse(line(some)), null, 1))),
  fc.tuple(message, fc.nat(60)).map(([some, end]) => Buffer.from(line(some)).subarray(0, end)),
  fc.constantFrom('\n', '\r\n', '{', '}', '{"', '"', '\\', '\ufeff', 'Content-Length: 2\r\n\r\n').map(Buffer.from),
  fc.json({ maxDepth: 2 }).map(Buffer.from),
  text.map(Buffer.from),
  fc.uint8Array({ maxLength: 6 }),
);
const stream = fc.array(piece, { maxLength: 10 }).map((pieces) => Buffer.concat(pieces));
const sizes = fc.array(fc.integer({ min: 1, max: 50 }), { minLength: 1 });

function cut(bytes, by) {
  const chunks = [];
  for (let at = 0; at < bytes.length; at += chunks.at(-1).bytes.length) {
    chunks.push(stdout(bytes.subarray(at, at + by[chunks.length % by.length])));
  }
  return chunks;
}

test('however the same bytes are cut into chunks, the findings are the same', () => {
  fc.assert(
    fc.property(stream, sizes, (bytes, by) => {
      expect(judged([...asked, ...cut(bytes, by), ...cleanEnd])).toEqual(
        judged([...asked, stdout(bytes), ...cleanEnd]),
      );
    }),
    RUNS,
  );
});

test('a client that looks into unfinished lines finds the same bytes at fault', () => {
  const onBytes = (findings) =>
    findings.filter(({ offset }) => offset !== undefined).map(({ rule, offset, evidence }) => [rule, offset, evidence]);
  fc.assert(
    fc.property(stream, sizes, (bytes, by) => {
      const eager = judged([...asked, ...cut(bytes, by), ...cleanEnd], true);
      expect(onBytes(eager)).toEqual(onBytes(judged([...asked, stdout(bytes), ...cleanEnd])));
    }),
    RUNS,
  );
});

test('right replies get no finding, whatever they hold and however they are cut', () => {
  fc.assert(
    fc.property(fc.array(fc.jsonValue(), { minLength: 3, maxLength: 3 }), sizes, fc.boolean(), (values, by, eager) => {
      // A result may itself hold something that looks like a message.
      const nested = { jsonrpc: '2.0', id: 2, result: {} };
      const bytes = Buffer.from(values.map((value, id) => line({ id, result: { nested, value } })).join(''));
      expect(judged([...asked, ...cut(bytes, by), ...cleanEnd], eager)).toEqual([]);
    }),
    RUNS,
  );
});

test('no finding holds a character that a terminal would obey', () => {
  fc.assert(
    fc.property(stream, (bytes) => {
      for (const { message, evidence } of judged([...asked, stdout(bytes), ...cleanEnd])) {
        expect(message + (evidence?.text ?? '')).not.toMatch(/[\p{Cc}\p{Cf}]/u);
      }
    }),
    RUNS,
  );
});
