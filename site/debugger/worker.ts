import { Explainer } from '../../checks/logs/explain.ts';
import { MiB } from '../../checks/wire/limits.ts';
import type { Answer, Job, Outcome } from './messages.ts';

let latest = 0;

async function explain({ id, input, pasted }: Job): Promise<void> {
  const tell = (outcome: Outcome): void => postMessage({ id, ...outcome } satisfies Answer);
  try {
    const explainer = new Explainer({ pasted });
    for (let bytesRead = 0; bytesRead < input.size; bytesRead += MiB) {
      if (id !== latest) return;
      tell({ state: 'reading', bytesRead });
      explainer.push(new Uint8Array(await input.slice(bytesRead, bytesRead + MiB).arrayBuffer()));
    }
    tell({ state: 'done', explanation: explainer.finish() });
  } catch (error) {
    tell({ state: 'failed', reason: (error as Error).message });
  }
}

addEventListener('message', ({ data }: MessageEvent<Job>) => {
  latest = data.id;
  void explain(data);
});
