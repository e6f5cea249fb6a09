import { onMounted, onUnmounted, type ShallowRef, shallowRef } from 'vue';
import type { Answer, Job, Outcome } from './messages.ts';

interface Explaining {
  /** Undefined while there is no input. */
  outcome: ShallowRef<Outcome | undefined>;
  explain(input: Blob, pasted: boolean): void;
  clear(): void;
}

/** Runs `explain` in a worker, so that the page goes on answering however long the input is. */
export function useExplainer(): Explaining {
  const outcome = shallowRef<Outcome>();
  let worker: Worker | undefined;
  let id = 0;

  onMounted(() => {
    worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }: MessageEvent<Answer>) => {
      if (data.id === id) outcome.value = data;
    };
    worker.onerror = () => {
      outcome.value = { state: 'failed', reason: 'The debugger did not load. Reload the page.' };
    };
  });
  onUnmounted(() => worker?.terminate());

  return {
    outcome,
    explain(input, pasted) {
      worker?.postMessage({ id: ++id, input, pasted } satisfies Job);
    },
    clear() {
      id++;
      outcome.value = undefined;
    },
  };
}
