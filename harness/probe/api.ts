import type { ProbeOptions, ProbeResult } from '../index.js';
import { findingsLines } from '../report/findings.ts';
import { probeCommand, probedJson } from './server.ts';

/** No client sets these, and loggers such as consola fall silent when they see them, which would hide the fault. */
function isOfTestRunner([name, value]: [string, string | undefined]): boolean {
  return /^(?:TEST|VITEST.*|JEST_WORKER_ID|NODE_TEST_CONTEXT)$/.test(name) || (name === 'NODE_ENV' && value === 'test');
}

export async function probe(options: ProbeOptions): Promise<ProbeResult> {
  const inherited = Object.fromEntries(Object.entries(process.env).filter((variable) => !isOfTestRunner(variable)));
  const probed = await probeCommand(options, inherited);
  return { ...probedJson(probed), report: findingsLines(probed, { lineLabel: 'stdout line' }).join('\n') };
}
