import { highWater } from 'mcp-stdio-lab/fixtures/libtide';

process.once('message', ({ harbour, days }: { harbour: string; days: number }) => {
  process.send?.(highWater(harbour, days));
});
